/** Typed calls between a process and its child. */
import type { ChildProcess } from 'node:child_process'
import { createBirpc, type BirpcReturn } from 'birpc'
import { WIRE } from '../../../shared/wire'

/** As text, since Electron and Node may be of versions whose binary serialisations differ. */
export const AS_TEXT = {
  serialize: (message: unknown): string => Buffer.from(WIRE.serialize(message)).toString('base64'),
  deserialize: (text: string): unknown => WIRE.deserialize(Buffer.from(text, 'base64')),
}

export function channelTo<Remote extends object, Local extends object>(
  other: ChildProcess | NodeJS.Process,
  local: Local,
  coding: Partial<typeof AS_TEXT> = {},
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    ...WIRE,
    ...coding,
    // A process that has gone is noticed by its exit, not by a failed message.
    post: (message: object) => other.send?.(message, undefined, undefined, () => {}),
    on: (listener) => other.on('message', listener),
  })
}
