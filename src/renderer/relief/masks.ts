/** The masks of a relief, as the tools take them. */
import { REGION_SIDE } from '../../engine/imaging/coverage'
import { withLongSide } from '../../engine/imaging/image'
import type { ReliefView } from '../../shared/api'
import { settingsFrom } from '../../shared/parameters'
import type { DetailLayer, Relief, ReliefScene, Sources } from '../../shared/project'
import { RELIEF_DESIGN } from '../../shared/relief'
import { useWaits } from '../jobs/waits'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { loneMask, type Paintable } from '../masks/paintable'
import { usePainting } from '../masks/painting'
import { useDesign } from './design'

const OUTLINE = 'outline'

/** A target or a layer's source by itself, as it is turned and read. */
export function bareScene({ source, reading }: Relief | DetailLayer, sources: Sources, outline?: string): ReliefScene {
  const relief = { source, reading, outline, settings: settingsFrom(RELIEF_DESIGN), layers: [] }
  return { relief, sources: { [source]: sources[source] } }
}

export function outlinePaintable({ relief, sources }: ReliefScene, view: ReliefView): Paintable {
  const [size, picture] = [withLongSide(view.sheet, REGION_SIDE), bareScene(relief, sources)]
  const store = (label: string, id?: string): void => useDesign().change((draft) => (draft.outline = id), label)
  return loneMask(size, { key: OUTLINE, picture, size, mask: relief.outline, found: view.outline, store })
}

export function layerPaintable(
  layer: DetailLayer,
  part: 'mask' | 'sourceMask',
  picture: ReliefScene,
  view: ReliefView,
): Paintable {
  const size = withLongSide(view.sheet, REGION_SIDE)
  const store = (label: string, id?: string): void => useDesign().changeLayer((draft) => (draft[part] = id), label)
  return loneMask(size, { key: `${layer.id} ${part}`, picture, size, mask: layer[part], whole: true, store })
}

/** The thesis's automatic masks: the source's salient detail goes on the target's plain parts. */
export const findMasks = ({ relief, sources }: ReliefScene, layer: DetailLayer): Promise<void> =>
  useWaits().run('Finding masks', async ({ signal }) => {
    const [design, masks] = [useDesign(), useMasks()]
    const found = await Promise.all([
      runJob({ signal }, 'findParts', bareScene(relief, sources, relief.outline), 'plain'),
      runJob({ signal }, 'findParts', bareScene(layer, sources), 'salient'),
    ])
    if (signal.aborted || design.layer?.id !== layer.id) return
    const [mask, sourceMask] = found.map(masks.keep)
    design.changeLayer((draft) => Object.assign(draft, { mask, sourceMask }), 'Find masks')
    usePainting().takeUpBrush()
  })

/** `relief` with the mask `id` in the place that has this key. */
export function withMask(relief: Relief, key: string, id: string): Relief {
  if (key === OUTLINE) return { ...relief, outline: id }
  const [layerId, part] = key.split(' ')
  return { ...relief, layers: relief.layers.map((layer) => (layer.id === layerId ? { ...layer, [part]: id } : layer)) }
}
