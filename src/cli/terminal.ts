/** What a job shows while it runs. All of it goes to standard error, so that standard output can be piped. */
import { withoutPasswords } from '../shared/farm'
import type { Observer, Progress } from '../shared/job'
import { duration } from '../shared/titles'
import { pictureLines, type Preview } from './picture-lines'

const BAR_WIDTH = 24
/** The most lines that a preview takes. */
const PREVIEW_ROWS = 20
const { stderr } = process

/** File names are users' text: they may not move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '?')

function progressLine({ stage, done, secondsLeft }: Progress, bar: boolean): string {
  const filled = Math.round(done * BAR_WIDTH)
  const left = secondsLeft === undefined ? '' : `, ${duration(secondsLeft)} left`
  return `${bar ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ` : ''}${Math.floor(100 * done)}%${left}  ${printable(stage)}`
}

export class Terminal implements Observer {
  readonly notes: string[] = []
  private shownAt = performance.now()
  private barShown = false
  private previewRows = 0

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

  /** Only a terminal with all colours can show one. Each is drawn over the last. */
  readonly preview =
    stderr.isTTY && stderr.getColorDepth() === 24
      ? (image: Preview): void => {
          const lines = pictureLines(image, stderr.columns || 80, Math.min(PREVIEW_ROWS, (stderr.rows || 24) - 2))
          stderr.write(`\r${'\x1b[A'.repeat(this.previewRows)}\x1b[J${lines.map((line) => `${line}\n`).join('')}`)
          this.previewRows = lines.length
        }
      : undefined

  note = (message: string): void => {
    if (this.notes.includes(message)) return
    this.notes.push(message)
    this.say(`Note: ${message}.`)
  }

  say(line: string): void {
    stderr.write(`${this.barShown ? '\r\x1b[K' : ''}${printable(withoutPasswords(line))}\n`)
    this.barShown = false
    this.previewRows = 0
  }
}
