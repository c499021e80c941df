import { join, parse } from 'node:path'
import { fileNameOf } from '../../../shared/titles'

/** In a folder, nothing is replaced: a result goes by its source's name, with a number if that is taken. */
export function freePath(folder: string, source: string, ending: string, isTaken: (path: string) => boolean): string {
  const { name } = parse(fileNameOf(source))
  for (let count = 1; ; count++) {
    const path = join(folder, `${name}${count > 1 ? ` ${count}` : ''}${ending}`)
    if (!isTaken(path)) return path
  }
}
