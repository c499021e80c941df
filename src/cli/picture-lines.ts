/** A picture as lines of coloured half blocks, two pixels to a character. */
import type { Observer } from '../shared/job'

export type Preview = Parameters<Required<Observer>['preview']>[0]

export function pictureLines({ width, height, data }: Preview, columns: number, rows: number): string[] {
  const step = Math.ceil(Math.max(width / columns, height / (2 * rows)))
  const colour = (column: number, row: number): string => {
    const sums = [0, 0, 0]
    for (let y = row * step; y < (row + 1) * step; y++)
      for (let at = 3 * (y * width + column * step), end = at + 3 * step; at < end; at++) sums[at % 3] += data[at]
    return sums.map((sum) => Math.round(255 * Math.min(1, Math.max(0, sum / step ** 2)))).join(';')
  }
  return Array.from({ length: Math.floor(height / (2 * step)) }, (_, row) => {
    const cell = (_: unknown, x: number): string => `\x1b[38;2;${colour(x, 2 * row)};48;2;${colour(x, 2 * row + 1)}m▀`
    return `${Array.from({ length: Math.floor(width / step) }, cell).join('')}\x1b[0m`
  })
}
