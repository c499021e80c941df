/** Stanford PLY, text and binary, with faces or triangle strips. */
import { DAMAGED } from './files'
import { checkCount, MeshCollector, MeshFault, type Mesh } from './mesh'
import { Words } from './words'

type Getter = `get${'Int' | 'Uint'}${8 | 16 | 32}` | `getFloat${32 | 64}`

const TYPES: [names: string[], getter: Getter, bytes: number][] = [
  [['char', 'int8'], 'getInt8', 1],
  [['uchar', 'uint8'], 'getUint8', 1],
  [['short', 'int16'], 'getInt16', 2],
  [['ushort', 'uint16'], 'getUint16', 2],
  [['int', 'int32'], 'getInt32', 4],
  [['uint', 'uint32'], 'getUint32', 4],
  [['float', 'float32'], 'getFloat32', 4],
  [['double', 'float64'], 'getFloat64', 8],
]

type Read = () => number

/** For each type's name, a function that reads the next value of the body, which starts at `at`. */
function readersOf(bytes: Buffer, at: number, format: string): (type: string) => Read {
  const [words, view] = [new Words(bytes, at), new DataView(bytes.buffer, bytes.byteOffset, bytes.length)]
  const littleEndian = format === 'binary_little_endian'
  const damaged = (): never => {
    throw new MeshFault(DAMAGED)
  }
  return (type) => {
    const [, getter, size] = TYPES.find(([names]) => names.includes(type)) ?? damaged()
    const get: (at: number, littleEndian: boolean) => number = view[getter].bind(view)
    if (format === 'ascii') return () => (words.more() ? words.number() : damaged())
    return () => ((at += size) <= bytes.length ? get(at - size, littleEndian) : damaged())
  }
}

interface Element {
  name: string
  count: number
  /** A list has a reader for its length. */
  properties: { name: string; read: Read; length?: Read }[]
}

function elementsOf(bytes: Buffer): Element[] {
  const end = bytes.subarray(0, 1e6).indexOf('end_header')
  const header = bytes.toString('latin1', 0, Math.max(end, 0))
  const format = /^ply\s.*?^format (ascii|binary_little_endian|binary_big_endian)/ms.exec(header)?.[1]
  if (!format) throw new MeshFault(DAMAGED)
  const [readerOf, elements]: [(type: string) => Read, Element[]] = [
    readersOf(bytes, bytes.indexOf('\n', end) + 1, format),
    [],
  ]
  for (const [keyword, ...rest] of header.split('\n').map((line) => line.trim().split(/\s+/))) {
    if (keyword === 'element') elements.push({ name: rest[0], count: Number(rest[1]), properties: [] })
    if (keyword !== 'property') continue
    const [type, name] = rest.slice(-2)
    const length = rest[0] === 'list' ? readerOf(rest[1]) : undefined
    elements.at(-1)?.properties.push({ name, read: readerOf(type), length })
  }
  return elements.filter(({ properties }) => properties.length > 0)
}

export function parsePly(bytes: Buffer): Mesh {
  const [elements, mesh] = [elementsOf(bytes), new MeshCollector()]
  checkCount(elements.find(({ name }) => name === 'face')?.count ?? 0)
  for (const { name, count, properties } of elements) {
    const [x, y, z] = ['x', 'y', 'z'].map((axis) => properties.findIndex((property) => property.name === axis))
    const corners = properties.findIndex((property) => /^vertex_ind(ex|ices)$/.test(property.name))
    const values = new Float64Array(properties.length)
    for (let item = 0; item < count; item++) {
      for (let index = 0; index < properties.length; index++) {
        const { read, length } = properties[index]
        if (!length) {
          values[index] = read()
          continue
        }
        const list: number[] = []
        let left = length()
        // A strip may take four entries for a triangle.
        checkCount(left / 4)
        for (; left > 0; left--) list.push(read())
        if (index === corners && name === 'face') mesh.fan(list)
        if (index === corners && name === 'tristrips') mesh.strip(list)
      }
      if (name === 'vertex') mesh.vertex(values[x], values[y], values[z])
    }
  }
  return mesh.finish()
}
