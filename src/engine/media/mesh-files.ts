/** Opens and saves meshes, in the format that a name asks for. Each format's code is loaded when it is needed. */
import { dirname, extname, isAbsolute, join, normalize, sep } from 'node:path'
import { InputError } from '../../shared/errors'
import { cannotRead, DAMAGED, readInput, writeOutput } from './files'
import type { ReadBeside } from './gltf'
import { MeshFault, type Mesh } from './mesh'

type Parser = (bytes: Buffer, readBeside: ReadBeside, name: string) => Mesh | Promise<Mesh>
type Encoder = (mesh: Mesh) => Buffer | Promise<Buffer>

const PARSERS: Partial<Record<string, () => Promise<Parser>>> = {
  '.obj': async () => (await import('./obj')).parseObj,
  '.stl': async () => (await import('./stl')).parseStl,
  '.ply': async () => (await import('./ply')).parsePly,
  '.gltf': async () => (await import('./gltf')).parseGltf,
  '.glb': async () => (await import('./gltf')).parseGltf,
  '.3mf': async () => (await import('./three-mf')).parse3mf,
}
const ENCODERS: Partial<Record<string, () => Promise<Encoder>>> = {
  '.stl': async () => (await import('./stl')).encodeStl,
  '.3mf': async () => (await import('./three-mf')).encode3mf,
  '.obj': async () => (await import('./obj')).encodeObj,
  '.glb': async () => (await import('./gltf')).encodeGlb,
}

const formatOf = (path: string): string => extname(path).toLowerCase()
export const isMeshName = (path: string): boolean => formatOf(path) in PARSERS
export const isSolidName = (path: string): boolean => formatOf(path) in ENCODERS

function checked(mesh: Mesh): Mesh {
  const { positions, triangles } = mesh
  if (triangles.length === 0)
    throw new MeshFault(positions.length > 0 ? 'it has points but no faces' : 'it holds no triangles')
  for (let at = 0; at < positions.length; at++) {
    if (!Number.isFinite(positions[at]))
      throw new MeshFault(`vertex ${Math.floor(at / 3) + 1} has a coordinate that is missing or not a number`)
  }
  return mesh
}

/** Given the file's `contents`, `path` only names it and its format, and nothing beside it is read. */
export async function readMesh(path: string, contents?: Buffer): Promise<Mesh> {
  const parse = await PARSERS[formatOf(path)]?.()
  if (!parse) throw cannotRead(path, 'a mesh must be an OBJ, STL, PLY, glTF, GLB or 3MF file')
  const readBeside: ReadBeside = (name) => {
    if (contents) throw new MeshFault(`it needs ${name} too. Open it from its folder, or export it as GLB`)
    if (isAbsolute(name) || name.includes(':') || normalize(name).split(sep).includes('..'))
      throw new MeshFault(`it needs ${name}, which is not in its folder`)
    return readInput(join(dirname(path), name))
  }
  const bytes = contents ?? (await readInput(path))
  try {
    return checked(await parse(bytes, readBeside, path))
  } catch (cause) {
    if (cause instanceof InputError) throw cause
    throw cannotRead(path, cause instanceof MeshFault ? cause.message : DAMAGED, cause)
  }
}

/** `mesh` is in millimetres. */
export async function writeMesh(path: string, mesh: Mesh): Promise<void> {
  const encode = await ENCODERS[formatOf(path)]?.()
  if (!encode) throw new InputError(`Cannot write ${path}: a solid's name must end in .stl, .3mf, .obj or .glb.`)
  await writeOutput(path, await encode(mesh))
}
