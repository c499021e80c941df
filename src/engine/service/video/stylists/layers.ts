/** A project's stack of layers, on any frame of its clip. Its masks follow the motion, and its colours hold for a shot. */
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Coverage } from '../../../../shared/api'
import { holds } from '../../../../shared/clips'
import { InputError } from '../../../../shared/errors'
import { paintedOn, shownLayers, type ShownLayer } from '../../../../shared/layers'
import { isLook } from '../../../../shared/looks'
import type { Layer, Scene } from '../../../../shared/project'
import { allAsMost } from '../../../imaging/coverage'
import { wholeOf } from '../../../imaging/image'
import { decodeMask, encodeMask } from '../../../media/masks'
import type { Picture } from '../../../media/picture'
import { linksOf, unpackProject } from '../../project/archive'
import { Assets } from '../../project/assets'
import type { Setting } from '../../project/effects/effect'
import { evaluate, type Evaluation, type Variation } from '../../project/evaluate'
import { portionOf } from '../../project/rendering'
import { Results } from '../../project/results'
import { followMasks } from '../follow'
import type { Unit } from '../render'
import type { Painter } from './own-keys'
import { pansOf } from './pans'
import { frameOf, prepared, type StylingOf, type Take } from './stylist'

const MEMORY_BYTES = 150e6

/** Without its warps, which would move shapes away from the motion that they have to follow. */
export async function openLayers(path: string, folder: string): Promise<Scene & { layers: ShownLayer[] }> {
  const {
    photos: [photo],
    sources,
  } = await unpackProject(path, new Assets(folder))
  if (!photo || linksOf(sources).length > 0) throw new InputError(`${path} must hold a photo, and all its sources.`)
  return { photo, sources, layers: shownLayers(photo).filter(({ kind }) => kind !== 'warp') }
}

const maskName = (index: number, id: string): string => `${index} ${id}.png`

export async function prepareMasks(take: Take, path: string, { start, end }: Unit, folder: string): Promise<void> {
  const assets = new Assets(take.scratch)
  const ids = paintedOn(await openLayers(path, assets.folder))
  const painted = await Promise.all(ids.map((id) => assets.mask(id)))
  for await (const { index, masks } of followMasks(take.render.source, painted, start, end, {
    ...take.observer,
    progress: take.progress,
  }))
    for (const [place, id] of ids.entries())
      await writeFile(join(folder, maskName(index, id)), await encodeMask(masks[place]))
}

/** The project's masks as they lie on one frame. */
class FrameAssets extends Assets {
  constructor(
    private readonly take: Take,
    private readonly moving: readonly string[],
    private readonly home: number,
    private readonly index: number,
  ) {
    super(take.scratch)
  }

  override async mask(id: string): Promise<Coverage> {
    const { take, moving, home, index } = this
    if (!moving.includes(id) || index === home) return super.mask(id)
    if (!holds(take.shot, home)) return allAsMost(await super.mask(id))
    return decodeMask(await readFile(prepared(take, 'masks', index, maskName(index, id))))
  }
}

export async function layerPainter(take: Take, { path, frame: home, looks }: StylingOf<'layers'>): Promise<Painter> {
  const [{ render, shot, runtime, observer }, { photo, sources, layers }] = [take, await openLayers(path, take.scratch)]
  const [results, whole, isHome] = [new Results(MEMORY_BYTES), wholeOf(render.size), holds(shot, home)]
  const adapted = ({ layer, ...setting }: Setting): Setting => {
    const settings = { ...layer.settings, ...(render.quality === 'draft' && { quality: 'draft' }) }
    return { ...setting, layer: { ...layer, settings, regions: isHome ? layer.regions : [] } as ShownLayer }
  }
  const evaluateOn = (frame: Picture, index: number, stack: Layer[], adapt: Variation['adapt']): Promise<Evaluation> =>
    evaluate(
      { photo: { ...photo, size: undefined, layers: stack }, sources },
      'final',
      { assets: new FrameAssets(take, paintedOn({ layers }), home, index), results, runtime, observer },
      {
        photo: { ...render.size, key: `frame ${index}`, at: (portion) => portionOf(frame, portion) },
        adapt: (setting) => adapt(adapted(setting)),
      },
    )

  // Colours are fitted on the frame that the artist judged them on, or else on the middle of the shot.
  const [gauges, paintings, poster] = [
    new Map<string, Setting>(),
    new Map<string, Picture>(),
    isHome ? home : (shot.start + shot.end) >> 1,
  ]
  const isPainted = ({ kind, reference }: ShownLayer): boolean => kind === 'paint' && !isLook(sources[reference].name)
  const gauged = layers.slice(0, 1 + layers.findLastIndex((layer) => !isPainted(layer)))
  await evaluateOn(await frameOf(take, poster), poster, gauged, (setting) => {
    gauges.set(setting.layer.id, setting)
    return { ...setting, shot: { gauge: setting } }
  })
  const panAt = looks ? await pansOf(take) : undefined
  return async (frame, index, bring) => {
    const { picture, steps } = await evaluateOn(frame, index, layers, (setting) => {
      const last = paintings.get(setting.layer.id)
      return {
        ...setting,
        shot: { gauge: gauges.get(setting.layer.id), underpainting: last && bring?.(last), pan: panAt?.(index) },
      }
    })
    for (const { layer, effect } of steps) if (isPainted(layer)) paintings.set(layer.id, await effect.at(whole))
    return picture.at(whole)
  }
}
