/** Typed calls between a process and its child. */
import type { ChildProcess } from 'node:child_process'
import { createBirpc, type BirpcReturn, type ChannelOptions } from 'birpc'
import { WIRE } from '../../shared/wire'

/** As text, since Electron and Node may be of versions whose binary serialisations differ. */
export const AS_TEXT = {
  serialize: (message: unknown): string => Buffer.from(WIRE.serialize(message)).toString('base64'),
  deserialize: (text: string): unknown => WIRE.deserialize(Buffer.from(text, 'base64')),
}

type Message = { e?: unknown }

/** Between two Nodes pixels pass as they are, but an error would lose its kind. */
const AS_IT_IS = {
  serialize: (message: Message): Message => ({ ...message, e: message.e && WIRE.serialize(message.e) }),
  deserialize: (message: Message): Message => ({
    ...message,
    e: message.e && WIRE.deserialize(message.e as Uint8Array),
  }),
}

export function channelTo<Remote extends object, Local extends object>(
  other: ChildProcess | NodeJS.Process,
  local: Local,
  coding: Pick<ChannelOptions, 'serialize' | 'deserialize'> = AS_IT_IS,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    ...WIRE,
    ...coding,
    // A process that has gone is noticed by its exit, not by a failed message.
    post: (message: object) => other.send?.(message, undefined, undefined, () => {}),
    on: (listener) => other.on('message', listener),
  })
}
