/** How a running job talks to whoever started it. */

export interface Progress {
  /** What is being done, in the user's words. */
  stage: string
  /** From 0 to 1, within the stage. */
  done: number
  secondsLeft?: number
}

export interface Observer {
  progress?: (progress: Progress) => void
  /** The work so far, at a modest size, as RGB triples in 0..1. */
  preview?: (image: { width: number; height: number; data: Float32Array }) => void
  /** Something that the user should know about a job that still succeeds. */
  note?: (message: string) => void
  /** Checked between steps. An aborted job rejects with the signal's reason and writes nothing. */
  signal?: { throwIfAborted(): void }
}
