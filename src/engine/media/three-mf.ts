/** 3MF: a zip of XML models, whose objects may be built from others, in other parts of the zip too. */
import { configure, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter, type FileEntry } from '@zip.js/zip.js'
import { DAMAGED, MeshCollector, MeshFault, type Mesh } from './mesh'
import { linesOf } from './obj'

configure({ useWebWorkers: false })

const ROOT_MODEL = '3D/3dmodel.model'
const MODEL_TYPE = 'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'
const UNMOVED = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]
/** Components nest no deeper in a real file, and one that contains itself would never end. */
const DEEPEST = 16

type Attributes = Record<string, string>

/** Parses as it unzips, so the XML is never held whole. */
async function eachTag(entry: FileEntry, onTag: (name: string, attributes: Attributes) => void): Promise<void> {
  const { Parser } = await import('htmlparser2')
  const onopentag = (name: string, attributes: Attributes): void => onTag(name.slice(name.indexOf(':') + 1), attributes)
  const [parser, decoder] = [new Parser({ onopentag }, { xmlMode: true }), new TextDecoder()]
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
}

const partName = (path: string): string => path.replace(/^\//, '').toLowerCase()

/** Adds the part's objects to `solids`, and its build as the object with no number. */
function readModel(entry: FileEntry, solids: Map<string, Solid>): Promise<void> {
  let solid: Solid = { mesh: new MeshCollector(), uses: [] }
  const keyOf = (id = '', path = entry.filename): string => `${partName(path)}#${id}`
  return eachTag(entry, (name, attributes) => {
    if (name === 'vertex') solid.mesh.vertex(Number(attributes.x), Number(attributes.y), Number(attributes.z))
    else if (name === 'triangle')
      solid.mesh.triangle(Number(attributes.v1), Number(attributes.v2), Number(attributes.v3))
    else if (name === 'object' || name === 'build')
      solids.set(keyOf(attributes.id), (solid = { mesh: new MeshCollector(), uses: [] }))
    else if (name === 'component' || name === 'item') {
      const path = Object.entries(attributes).find(([key]) => key.endsWith(':path'))?.[1]
      const matrix = attributes.transform?.trim().split(/\s+/).map(Number) ?? UNMOVED
      solid.uses.push({ key: keyOf(attributes.objectid, path), matrix })
    }
  })
}

export async function parse3mf(bytes: Buffer): Promise<Mesh> {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries()
  const solids = new Map<string, Solid>()
  let root = ROOT_MODEL
  for (const entry of entries) {
    if (entry.directory) continue
    if (partName(entry.filename).endsWith('.model')) await readModel(entry, solids)
    if (partName(entry.filename) === '_rels/.rels')
      await eachTag(entry, (_, { Type, Target }) => void (Type === MODEL_TYPE && (root = Target)))
  }
  const built = new Map<string, Mesh>()
  const build = (key: string, depth: number): Mesh => {
    const [solid, known] = [solids.get(key), built.get(key)]
    if (known) return known
    if (!solid || depth > DEEPEST) throw new MeshFault(DAMAGED)
    for (const use of solid.uses) solid.mesh.place(build(use.key, depth + 1), use.matrix, 3)
    return built.set(key, solid.mesh.finish()).get(key) as Mesh
  }
  return build(`${partName(root)}#`, 0)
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
  const zip = new ZipWriter(new Uint8ArrayWriter(), { zip64: false, dataDescriptor: false, extendedTimestamp: false })
  const parts = { '[Content_Types].xml': CONTENT_TYPES, '_rels/.rels': RELATIONSHIPS, [ROOT_MODEL]: model }
  for (const [name, contents] of Object.entries(parts))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(contents))))
  return Buffer.from(await zip.close())
}
