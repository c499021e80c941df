/** Progress through many like things, with the time left at the pace so far. */
import type { Observer } from '../../shared/job'

/** Is told how many are done so far. */
export type Reached = (count: number) => void

/** The pace is taken from the first count above 0, and is trusted after `settling` more. */
export function pacer(stage: string, total: number, settling: number, observer: Observer): Reached {
  let first: { count: number; time: number } | undefined
  return (count) => {
    if (!first?.count) first = { count, time: performance.now() }
    const gained = count - first.count
    const seconds = (performance.now() - first.time) / 1000
    const secondsLeft = gained >= settling ? (seconds * Math.max(0, total - count)) / gained : undefined
    observer.progress?.({ stage, done: Math.min(1, count / total), secondsLeft })
  }
}
