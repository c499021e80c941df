/** The masks of the selected layer, as the tools take them. */
import { REGION_SIDE } from '../../engine/imaging/coverage'
import { withinSide } from '../../engine/imaging/image'
import { protectionOf } from '../../shared/layers'
import type { Layer, Region, Scene } from '../../shared/project'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { loneMask, type Paintable } from '../masks/paintable'
import { LABEL_COLOURS, type Wash } from '../masks/wash'
import { newRegion } from './layer-edits'
import { canvasOf, plainScene, underlying, useSelection } from './selection'

export type Side = 'photo' | 'reference'

const MASK_SIDE = 2048

export const maskKey = ({ id }: Layer, part: string | number = 'mask', side: Side = 'photo'): string =>
  `${id} ${part} ${side}`

export const regionMask = (region: Region, { reference = '' }: Layer, side: Side): string | undefined =>
  side === 'photo' ? region.onPhoto : region.onReferences[reference]

function setRegionMask(region: Region, { reference = '' }: Layer, side: Side, mask: string | undefined): void {
  if (side === 'photo') region.onPhoto = mask
  else if (mask) region.onReferences[reference] = mask
  else delete region.onReferences[reference]
}

export function ownPaintable(scene: Scene, layer: Layer, part: 'mask' | 'protect'): Paintable {
  return loneMask(canvasOf(scene), {
    key: maskKey(layer, part),
    picture: underlying(scene, layer),
    size: withinSide(canvasOf(scene), part === 'mask' ? MASK_SIDE : REGION_SIDE),
    mask: part === 'mask' ? layer.mask : protectionOf(layer),
    whole: part === 'mask',
    store: (label, id) => useSelection().changeLayer((draft) => Object.assign(draft, { [part]: id }), label),
  })
}

/** Importing and exporting take all the regions of one picture together, as the label mask of the command line does. */
export function regionPaintable(scene: Scene, layer: Layer, label: number, side: Side): Paintable {
  const picture = scene.sources[side === 'photo' ? scene.photo.source : (layer.reference as string)]
  const painted = layer.regions.flatMap((region) => {
    const mask = regionMask(region, layer, side)
    return mask ? [{ label: region.label, mask }] : []
  })
  const setEach = (step: string, maskFor: (region: Region, current?: string) => string | undefined): void =>
    useSelection().changeLayer((draft) => {
      for (const region of draft.regions)
        setRegionMask(region, draft, side, maskFor(region, regionMask(region, draft, side)))
    }, step)
  return {
    key: maskKey(layer, label, side),
    picture: side === 'photo' ? underlying(scene, layer) : plainScene(layer.reference as string, scene.sources),
    size: withinSide(picture, REGION_SIDE),
    mask: painted.find((each) => each.label === label)?.mask,
    rivals: painted.filter((each) => each.label !== label).map(({ mask }) => mask),
    store: (step, mask, replaced) =>
      setEach(step, (region, current) =>
        region.label === label ? mask : current && (replaced.get(current) ?? current),
      ),
    async import(path) {
      const found = new Map(
        (await engine.importRegions(path)).map((each) => [each.label, useMasks().keep(each.coverage)]),
      )
      const lacking = [...found.keys()].filter((each) => !layer.regions.some((region) => region.label === each))
      useSelection().changeLayer(({ regions }) => regions.push(...lacking.map(newRegion)))
      setEach('Import regions', (region) => found.get(region.label))
    },
    export: (path) => engine.exportRegions(path, painted, picture, scene.sources),
  }
}

export function regionWashes(layer: Layer, label: number, side: Side): Wash[] {
  return layer.regions.map((region) => ({
    key: maskKey(layer, region.label, side),
    mask: regionMask(region, layer, side),
    colour: LABEL_COLOURS[region.label],
    faint: region.label !== label,
  }))
}
