/** Adobe's .cube format for 3D lookup tables. */
import { basename, extname } from 'node:path'
import { InputError } from '../../shared/errors'
import { writeOutput } from './files'

export function checkCubeName(path: string): void {
  if (extname(path).toLowerCase() !== '.cube')
    throw new InputError(`Cannot write ${path}: a LUT's name must end in .cube.`)
}

/** `table` is RGB triples, with red changing fastest. */
export async function writeCube(path: string, table: Float32Array): Promise<void> {
  const title = basename(path, extname(path)).replace(/[^ !#-~]/g, '_')
  const lines = [`TITLE "${title}"`, `LUT_3D_SIZE ${Math.round(Math.cbrt(table.length / 3))}`]
  for (let at = 0; at < table.length; at += 3)
    lines.push(Array.from(table.subarray(at, at + 3), (value) => value.toFixed(6)).join(' '))
  await writeOutput(path, `${lines.join('\n')}\n`)
}
