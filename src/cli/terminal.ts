/** What a job shows while it runs. All of it goes to standard error, so that standard output can be piped. */
import type { Observer, Progress } from '../shared/job'
import { duration } from '../shared/titles'

const BAR_WIDTH = 24
const { stderr } = process

/** File names are users' text: they may not move the cursor or recolour the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '?')

function progressLine({ stage, done, secondsLeft }: Progress, bar: boolean): string {
  const filled = Math.round(done * BAR_WIDTH)
  const left = secondsLeft === undefined ? '' : `, ${duration(secondsLeft)} left`
  return `${bar ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ` : ''}${Math.floor(100 * done)}%${left}  ${printable(stage)}`
}

export class Terminal implements Observer {
  readonly notes: string[] = []
  private shownAt = performance.now()
  private barShown = false

  /** A terminal gets a live bar; a log gets a line every few seconds. */
  progress = (progress: Progress): void => {
    if (performance.now() - this.shownAt < (stderr.isTTY ? 80 : 3000)) return
    this.shownAt = performance.now()
    this.barShown = stderr.isTTY
    stderr.write(
      stderr.isTTY
        ? `\r${progressLine(progress, true).slice(0, (stderr.columns || 80) - 1)}\x1b[K`
        : `${progressLine(progress, false)}\n`,
    )
  }

  note = (message: string): void => {
    if (this.notes.includes(message)) return
    this.notes.push(message)
    this.say(`Note: ${message}.`)
  }

  say(line: string): void {
    stderr.write(`${this.barShown ? '\r\x1b[K' : ''}${printable(line)}\n`)
    this.barShown = false
  }
}
