/** A relief, from files to files. */
import type { Observer } from '../../shared/job'
import type { SolidSettings, SurfaceSettings } from '../../shared/relief'
import { longSide } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import { checkOutputs } from '../media/files'
import { checkMapName, writeMap } from '../media/write-map'
import type { Runtime } from '../nn/runtime'
import { compose } from '../relief/layers'
import { pieceOf } from '../relief/piece'
import type { Shape } from '../relief/shape'
import { shapeOf, sourceKind, usualSide, type ShapeSettings, type SourceKind } from '../relief/source'
import { surfaceOf } from '../relief/surface'
import { normalMapOf, type Tilts } from '../relief/tilts'
import { layersOf, type LayersRequest } from './relief-details'
import { checkPieceName, writePiece, type Written } from './relief-output'
import { about, readSelection, readSource } from './relief-sources'
import { noteStretch } from './subjects'

export interface ReliefRequest extends Omit<ShapeSettings, 'quality'>, LayersRequest, SurfaceSettings, SolidSettings {
  outline?: string
  /** A solid or a height map. */
  output: string
  /** Normal maps to write as well. */
  normals?: string
  structureLayer?: string
  detailLayer?: string
  force: boolean
}

async function checkRequest(request: ReliefRequest): Promise<void> {
  const { output, details } = request
  checkPieceName(output)
  const maps = [request.normals, request.structureLayer, request.detailLayer].filter((path) => path !== undefined)
  maps.forEach(checkMapName)
  const inputs = [
    request.target,
    request.outline,
    ...details.flatMap((each) => [each.source, each.mask, each.sourceMask]),
  ]
  await checkOutputs([output, ...maps], inputs, request.force)
}

async function readTarget(request: ReliefRequest, observer: Observer): Promise<{ shape: Shape; kind: SourceKind }> {
  const [source, outline] = await Promise.all([readSource(request.target), readSelection(request.outline)])
  if ('picture' in source && !request.size && usualSide(source) < longSide(source.picture))
    observer.note?.(`${request.target} is larger than the largest relief, so it is read ${usualSide(source)} px long`)
  const kind = sourceKind(source, request)
  if (request.as === 'auto' && (kind === 'height' || kind === 'photo'))
    observer.note?.(
      `${request.target} is read as a ${kind === 'height' ? 'height map' : 'photo or drawing'}; --as changes that`,
    )
  if (kind !== 'mesh' && (request.yaw || request.pitch || request.roll))
    observer.note?.(`${request.target} is a picture, so --view does not turn it`)
  const shape = await about(request.target, () => shapeOf(source, request, outline))
  noteStretch(outline, shape, request.target, observer)
  return { shape, kind }
}

/** The composed normals, and each normal map that is asked for. The layers are let go before the solve. */
async function normalsFor(
  shape: Shape,
  request: ReliefRequest,
  runtime: Runtime,
  observer: Observer,
): Promise<{ normals: Tilts; maps: (readonly [string, Tilts])[] }> {
  const layers = await layersOf(shape, request, runtime, observer)
  const normals = compose(shape, layers, request)
  const maps = [
    [request.normals, normals],
    [request.structureLayer, layers.structure],
    [request.detailLayer, layers.detail],
  ] as const
  return { normals, maps: maps.flatMap(([path, tilts]) => (path === undefined ? [] : [[path, tilts] as const])) }
}

export async function reliefFiles(
  request: ReliefRequest,
  runtime: Runtime,
  observer: Observer = {},
): Promise<Written & { kind: SourceKind }> {
  const stage = (name: string, done: number): Promise<void> => {
    observer.progress?.({ stage: name, done })
    return checkpoint(observer)
  }
  await checkRequest(request)
  const { shape, kind } = await readTarget(request, observer)
  await stage('Composing normals', 0.25)
  const { normals, maps } = await normalsFor(shape, request, runtime, observer)
  await stage('Raising the surface', 0.5)
  const piece = pieceOf(surfaceOf(shape, normals, request), request)
  await stage('Writing', 0.75)
  const written = await writePiece(request.output, piece, request.quality, observer)
  for (const [path, tilts] of maps) await writeMap(path, normalMapOf(tilts))
  return { ...written, kind }
}
