/** The masks of a relief, as the tools take them. */
import { REGION_SIDE } from '../../engine/imaging/coverage'
import { withLongSide } from '../../engine/imaging/image'
import type { ReliefView } from '../../shared/api'
import type { DetailLayer, Relief } from '../../shared/project'
import { loneMask, type Paintable } from '../masks/paintable'
import { useDesign } from './design'

const OUTLINE = 'outline'

export function outlinePaintable({ outline }: Relief, view: ReliefView): Paintable {
  const size = withLongSide(view.sheet, REGION_SIDE)
  const store = (label: string, id?: string): void => useDesign().change((relief) => (relief.outline = id), label)
  return loneMask(size, { key: OUTLINE, size, mask: outline, found: view.outline, store })
}

export function layerPaintable(layer: DetailLayer, part: 'mask' | 'sourceMask', view: ReliefView): Paintable {
  const size = withLongSide(view.sheet, REGION_SIDE)
  const store = (label: string, id?: string): void => useDesign().changeLayer((draft) => (draft[part] = id), label)
  return loneMask(size, { key: `${layer.id} ${part}`, size, mask: layer[part], whole: true, store })
}

/** `relief` with the mask `id` in the place that has this key. */
export function withMask(relief: Relief, key: string, id: string): Relief {
  if (key === OUTLINE) return { ...relief, outline: id }
  const [layerId, part] = key.split(' ')
  return { ...relief, layers: relief.layers.map((layer) => (layer.id === layerId ? { ...layer, [part]: id } : layer)) }
}
