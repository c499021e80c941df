/** 3MF: a zip of XML models, whose objects may be built from others, in other parts of the zip too. */
import { Uint8ArrayWriter, ZipWriter, type FileEntry } from '@zip.js/zip.js'
import { DAMAGED } from './files'
import { checkCount, costOf, MeshCollector, MeshFault, type Mesh } from './mesh'
import { linesOf } from './obj'
import { entriesOf, ZIP, zipInput, type ZipLimits } from './zip'

const ROOT_MODEL = '3D/3dmodel.model'
const MODEL_TYPE = 'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'
const UNMOVED = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]
/** Components nest no deeper in a real file, and one that contains itself would never end. */
const DEEPEST = 16
/** Nor do tags, and the parser slows with their depth. */
const DEEPEST_TAG = 64
const MOST_PARTS = 100_000

/** A mesh's XML packs to a fifth or a tenth. */
const limitsFor = ({ length }: Buffer): ZipLimits => ({ entries: 10_000, bytes: Math.min(2e9, 50e6 + 50 * length) })

type Attributes = Record<string, string>

/** Parses as it unzips, so the XML is never held whole. */
async function eachTag(entry: FileEntry, onTag: (name: string, attributes: Attributes) => void): Promise<void> {
  const { Parser } = await import('htmlparser2')
  let depth = 0
  const onopentag = (name: string, attributes: Attributes): void => {
    if (++depth > DEEPEST_TAG) throw new MeshFault(DAMAGED)
    onTag(name.slice(name.indexOf(':') + 1), attributes)
  }
  const [parser, decoder] = [new Parser({ onopentag, onclosetag: () => depth-- }, { xmlMode: true }), new TextDecoder()]
  await entry.getData(
    new WritableStream<Uint8Array>({ write: (chunk) => parser.write(decoder.decode(chunk, { stream: true })) }),
  )
  parser.end()
}

interface Use {
  /** A part's name and an object's number in it. */
  key: string
  matrix: number[]
}
interface Solid {
  mesh: MeshCollector
  uses: Use[]
  /** As `costOf` counts, with all that it uses. */
  cost?: number
}

/** The solids of all the file's models, and how much they hold between them. */
interface Stock extends Record<'parts' | 'vertices' | 'triangles', number> {
  solids: Map<string, Solid>
}

const partName = (path: string): string => path.replace(/^\//, '').toLowerCase()

/** Adds the part's objects to the stock, and its build as the object with no number. */
function readModel(entry: FileEntry, stock: Stock): Promise<void> {
  let solid: Solid = { mesh: new MeshCollector(), uses: [] }
  const keyOf = (id = '', path = entry.filename): string => `${partName(path)}#${id}`
  return eachTag(entry, (name, attributes) => {
    if (name === 'vertex') {
      checkCount(++stock.vertices / 3)
      solid.mesh.vertex(Number(attributes.x), Number(attributes.y), Number(attributes.z))
    } else if (name === 'triangle') {
      checkCount(++stock.triangles)
      solid.mesh.triangle(Number(attributes.v1), Number(attributes.v2), Number(attributes.v3))
    } else if (name === 'object' || name === 'build') {
      stock.parts++
      stock.solids.set(keyOf(attributes.id), (solid = { mesh: new MeshCollector(), uses: [] }))
    } else if (name === 'component' || name === 'item') {
      stock.parts++
      const path = Object.entries(attributes).find(([key]) => key.endsWith(':path'))?.[1]
      const matrix = attributes.transform?.trim().split(/\s+/, UNMOVED.length).map(Number) ?? UNMOVED
      solid.uses.push({ key: keyOf(attributes.objectid, path), matrix })
    }
    if (stock.parts > MOST_PARTS)
      throw new MeshFault(`it has over ${MOST_PARTS.toLocaleString('en')} objects and components. Merge them first`)
  })
}

/** The transform that does `inner` and then `outer`. */
const composed = (outer: number[], inner: number[]): number[] =>
  UNMOVED.map((_, at) => {
    const [axis, column] = [at % 3, at - (at % 3)]
    const turned =
      outer[axis] * inner[column] + outer[3 + axis] * inner[column + 1] + outer[6 + axis] * inner[column + 2]
    return column === 9 ? turned + outer[at] : turned
  })

/** A few components of components make any number of triangles, so they are counted before one is placed. */
function assemble(solids: Map<string, Solid>, root: string): Mesh {
  const cost = (key: string, depth: number): number => {
    const solid = solids.get(key)
    if (!solid || depth > DEEPEST) throw new MeshFault(DAMAGED)
    const own = costOf(solid.mesh.vertices, solid.mesh.corners)
    return (solid.cost ??= solid.uses.reduce((sum, use) => sum + cost(use.key, depth + 1), own))
  }
  checkCount(cost(root, 0) - 1)
  const whole = new MeshCollector()
  const place = ({ key, matrix }: Use): void => {
    const { mesh, uses } = solids.get(key) as Solid
    whole.place(mesh.finish(), matrix, 3)
    for (const use of uses) place({ key: use.key, matrix: composed(matrix, use.matrix) })
  }
  place({ key: root, matrix: UNMOVED })
  return whole.finish()
}

export async function parse3mf(bytes: Buffer, _: unknown, name: string): Promise<Mesh> {
  const stock: Stock = { solids: new Map(), parts: 0, vertices: 0, triangles: 0 }
  let root = ROOT_MODEL
  for (const entry of await entriesOf(bytes, limitsFor(bytes), name)) {
    if (partName(entry.filename).endsWith('.model')) await readModel(entry, stock)
    if (partName(entry.filename) === '_rels/.rels')
      await eachTag(entry, (_, { Type, Target }) => void (Type === MODEL_TYPE && (root = Target)))
  }
  return assemble(stock.solids, `${partName(root)}#`)
}

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006'
const CONTENT_TYPES = `${XML}<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>`
const RELATIONSHIPS = `${XML}<Relationships xmlns="${PACKAGE}/relationships">
<Relationship Id="model" Target="/${ROOT_MODEL}" Type="${MODEL_TYPE}"/>
</Relationships>`

export async function encode3mf({ positions, triangles }: Mesh): Promise<Buffer> {
  const model = Buffer.concat([
    Buffer.from(`${XML}<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">\n`),
    Buffer.from('<resources><object id="1" name="Relief" type="model"><mesh><vertices>\n'),
    ...linesOf(positions, (x, y, z) => `<vertex x="${x}" y="${y}" z="${z}"/>`),
    Buffer.from('</vertices><triangles>\n'),
    ...linesOf(triangles, (a, b, c) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`),
    Buffer.from('</triangles></mesh></object></resources><build><item objectid="1"/></build></model>\n'),
  ])
  // Slicers' zip readers are strict, so this uses none of the format's later additions.
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    ...ZIP,
    zip64: false,
    dataDescriptor: false,
    extendedTimestamp: false,
  })
  const parts = { '[Content_Types].xml': CONTENT_TYPES, '_rels/.rels': RELATIONSHIPS, [ROOT_MODEL]: model }
  for (const [name, contents] of Object.entries(parts)) await zip.add(name, zipInput(Buffer.from(contents)))
  return Buffer.from(await zip.close())
}
