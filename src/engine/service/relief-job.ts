/** A relief, from files to files. */
import type { Parts } from '../../shared/api'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { METHOD, Quality, Settings } from '../../shared/parameters'
import type { LayerSettings, SolidSettings, SplitSettings, SurfaceSettings } from '../../shared/relief'
import { boundsOf } from '../imaging/distance'
import { longSide, type Image } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import { checkOutputs } from '../media/files'
import { boxOf } from '../media/mesh'
import { isSolidName, writeMesh } from '../media/mesh-files'
import { checkMapName, isMapName, writeMap } from '../media/write-map'
import type { Runtime } from '../nn/runtime'
import { compose, decompose, type Layers } from '../relief/layers'
import { PATTERN_SIDE, patternOf } from '../relief/pattern'
import { heightMapOf, pieceOf, type Piece } from '../relief/piece'
import type { Shape } from '../relief/shape'
import { shapeOf, sourceKind, usualSide, type ShapeSettings, type Source, type SourceKind } from '../relief/source'
import { surfaceOf } from '../relief/surface'
import { normalMapOf, type Tilts } from '../relief/tilts'
import { amountsOf, transferDetail, type DetailLayer } from '../relief/transfer'
import { readSelection, readSource } from './relief-sources'
import { noteStretch } from './subjects'

export interface DetailRequest extends LayerSettings {
  source: string
  /** How the source is seen or read. */
  reading: Omit<ShapeSettings, 'size'>
  /** Painted on the target, and on the source. */
  mask?: string
  sourceMask?: string
}

export interface ReliefRequest
  extends Omit<ShapeSettings, 'quality'>, SplitSettings, SurfaceSettings, SolidSettings, Settings<typeof METHOD> {
  target: string
  outline?: string
  /** From the bottom up. */
  details: readonly DetailRequest[]
  /** Finds each mask of a layer that is not given. */
  autoMasks?: boolean
  /** A solid or a height map. */
  output: string
  /** Normal maps to write as well. */
  normals?: string
  structureLayer?: string
  detailLayer?: string
  force: boolean
}

export interface Written {
  output: string
  /** Of the height field, in pixels. */
  width: number
  height: number
  /** Only a solid has these. */
  triangles?: number
  millimetres?: number[]
}

export function checkPieceName(output: string): void {
  if (!isSolidName(output) && !isMapName(output))
    throw new InputError(`Cannot write ${output}: its name must end in .stl, .3mf, .obj, .glb, .png or .tif.`)
}

/** Saves a piece as a solid or as a height map, as its name asks. */
export async function writePiece(
  output: string,
  piece: Piece,
  quality: Quality,
  observer: Observer = {},
): Promise<Written> {
  const written = { output, width: piece.levels.width, height: piece.levels.height }
  if (isMapName(output)) return writeMap(output, heightMapOf(piece)).then(() => written)
  const { solidOf, countBodies } = await import('../relief/solid')
  const solid = solidOf(piece, quality)
  const bodies = piece.footprint ? countBodies(solid) : 1
  if (bodies > 1) observer.note?.(`The cut-out falls into ${bodies} separate parts. A margin can join them`)
  await checkpoint(observer)
  await writeMesh(output, solid)
  return { ...written, triangles: solid.triangles.length / 3, millimetres: boxOf(solid).extents }
}

const readOptional = async (path?: string): Promise<Image | undefined> =>
  path === undefined ? undefined : readSelection(path)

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

/** A bad input's message, led by the file that it is about. */
export async function about<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`, { cause: error }) : error
  })
}

async function readTarget(request: ReliefRequest, observer: Observer): Promise<{ shape: Shape; kind: SourceKind }> {
  const [source, outline]: [Source, Image?] = await Promise.all([
    readSource(request.target),
    readOptional(request.outline),
  ])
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

type MaskFinder = (shape: Shape, wanted: Parts) => Promise<Image>

async function maskFinder(runtime: Runtime, observer: Observer): Promise<MaskFinder> {
  const { automaticMask } = await import('./automatic')
  return (shape, wanted) => automaticMask(shape, wanted, runtime, observer)
}

async function readLayer(
  detail: DetailRequest,
  seed: number,
  observer: Observer,
  find?: MaskFinder,
): Promise<DetailLayer> {
  const [source, mask, sourceMask] = await Promise.all([
    readSource(detail.source),
    readOptional(detail.mask),
    readOptional(detail.sourceMask),
  ])
  return about(detail.source, async () => {
    const shape = await shapeOf(source, { ...detail.reading, size: Math.min(usualSide(source), PATTERN_SIDE) })
    noteStretch(sourceMask, shape, detail.source, observer)
    return { pattern: patternOf(shape, sourceMask ?? (await find?.(shape, 'salient')), seed), mask, settings: detail }
  })
}

export async function withDetail(
  shape: Shape,
  layers: Layers,
  layer: DetailLayer,
  quality: Quality,
  runtime: Runtime,
  observer: Observer,
  amounts = amountsOf(shape, layer.mask),
): Promise<Layers> {
  if (quality !== 'fine') return transferDetail(shape, layers, layer, amounts)
  return (await import('../relief/refine')).refineDetail(shape, layers, layer, runtime, observer, amounts)
}

async function layersOf(shape: Shape, request: ReliefRequest, runtime: Runtime, observer: Observer): Promise<Layers> {
  let layers = decompose(shape, request)
  const find = request.autoMasks ? await maskFinder(runtime, observer) : undefined
  const plain = request.details.every(({ mask }) => mask) ? undefined : await find?.(shape, 'plain')
  for (const detail of request.details) {
    const read = await readLayer(detail, request.seed, observer, find)
    const layer = { ...read, mask: read.mask ?? plain }
    const amounts = amountsOf(shape, layer.mask)
    if (!boundsOf(amounts, Number.MIN_VALUE))
      throw new InputError(
        detail.mask
          ? `${detail.mask} selects nothing of the figure. Paint the region white, on black.`
          : `${request.target} has no plain part to take detail. Give a --mask.`,
      )
    noteStretch(layer.mask, shape, request.target, observer)
    await checkpoint(observer)
    layers = await withDetail(shape, layers, layer, request.quality, runtime, observer, amounts)
  }
  return layers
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
