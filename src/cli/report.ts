/** How a command ends: its exit code, and its result as text or as JSON. */
import type { Runtime } from '../engine/nn/runtime'
import type { BatchObserver, Outcome } from '../engine/service/batch'
import type { Written } from '../engine/service/relief-output'
import { InputError, messageOf } from '../shared/errors'
import type { DeviceName } from '../shared/parameters'
import { duration } from '../shared/titles'
import type { Terminal } from './terminal'

export interface Report {
  /** What `--json` prints. */
  json: object
  /** What is printed otherwise. */
  text?: string
  exitCode?: number
}

export const exitCodeFor = (error: unknown): number => (error instanceof InputError ? 2 : 1)

/** A solid is measured in millimetres, and all else in pixels. */
export function wrote({
  output,
  width,
  height,
  millimetres,
  triangles,
  seconds,
}: Written & { seconds: number }): string {
  const size = millimetres
    ? `${millimetres.map((side) => side.toFixed(1)).join(' x ')} mm, ${triangles} triangles`
    : `${width} x ${height}`
  return `Wrote ${output} (${size}, ${duration(seconds)})`
}

export async function reportBatch(
  terminal: Terminal,
  device: DeviceName,
  run: (runtime: Runtime, observer: BatchObserver) => Promise<Outcome[]>,
): Promise<Report> {
  const outcome = (result: Outcome): void => terminal.say('error' in result ? messageOf(result.error) : wrote(result))
  const { Runtime } = await import('../engine/nn/runtime')
  const runtime = new Runtime(device)
  const outcomes = await run(runtime, { progress: terminal.progress, note: terminal.note, outcome })
  const results = outcomes.filter((result) => 'output' in result)
  const failures = outcomes
    .filter((result) => 'error' in result)
    .map(({ photo, error }) => ({ photo, error: messageOf(error) }))
  if (outcomes.length > 1 && failures.length > 0)
    terminal.say(`${failures.length} of ${outcomes.length} photos could not be done.`)
  return { json: { results, failures }, exitCode: failures.length > 0 ? 2 : 0 }
}
