/** Wavefront OBJ: its vertices and faces. */
import { checkCount, MeshCollector, type Mesh } from './mesh'
import { Words } from './words'

const BYTE_ORDER_MARK = 0xef

export function parseObj(bytes: Buffer): Mesh {
  const [words, mesh] = [new Words(bytes, bytes[0] === BYTE_ORDER_MARK ? 3 : 0), new MeshCollector()]
  for (; words.more(); words.skipLine()) {
    if (words.takes('v')) mesh.vertex(words.numberOnLine(), words.numberOnLine(), words.numberOnLine())
    else if (words.takes('f')) {
      const corners: number[] = []
      while (words.moreOnLine() && !words.sees('#')) {
        const number = words.number()
        corners.push(number < 0 ? mesh.vertices + number : number - 1)
        checkCount(corners.length - 2)
      }
      mesh.fan(corners)
    }
  }
  return mesh.finish()
}

/** One line for each triple of `values`, in pieces that are each short enough for a string. */
export function linesOf(
  values: Float32Array | Uint32Array,
  line: (a: number, b: number, c: number) => string,
): Buffer[] {
  // Nine digits tell any two float32 numbers apart.
  const short = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(9)))
  const pieces: Buffer[] = []
  for (let at = 0; at < values.length;) {
    let text = ''
    for (const end = Math.min(at + 30_000, values.length); at < end; at += 3)
      text += `${line(short(values[at]), short(values[at + 1]), short(values[at + 2]))}\n`
    pieces.push(Buffer.from(text, 'latin1'))
  }
  return pieces
}

export function encodeObj({ positions, triangles }: Mesh): Buffer {
  return Buffer.concat([
    Buffer.from('# Millimetres\n'),
    ...linesOf(positions, (x, y, z) => `v ${x} ${y} ${z}`),
    ...linesOf(triangles, (a, b, c) => `f ${a + 1} ${b + 1} ${c + 1}`),
  ])
}
