/** The regions that the engine finds on both of a layer's pictures. */
import type { ShownLayer } from '../../shared/layers'
import type { Region, Scene } from '../../shared/project'
import { useWaits } from '../jobs/waits'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useNotices } from '../shell/notices'
import { newRegion, paintOn, REGION_LABELS } from './layer-edits'
import { plainScene, underlying, useSelection } from './selection'

/** None, if the pictures have no separate parts in common. */
export async function regionsFor(scene: Scene, layer: ShownLayer, signal: AbortSignal): Promise<Region[]> {
  const [masks, { reference }] = [useMasks(), layer]
  const found = await runJob({ signal }, 'findRegions', underlying(scene, layer), plainScene(reference, scene.sources))
  signal.throwIfAborted()
  return (found.length < 2 ? [] : found).map(({ onPhoto, onReference }, index) => ({
    ...newRegion(REGION_LABELS[index]),
    onPhoto: masks.keep(onPhoto),
    onReferences: { [reference]: masks.keep(onReference) },
  }))
}

/** In place of the selected layer's own. */
export const findRegions = (scene: Scene, layer: ShownLayer): Promise<void> =>
  useWaits().run('Finding regions', async ({ signal }) => {
    const [regions, selection] = [await regionsFor(scene, layer, signal), useSelection()]
    if (selection.layer?.id !== layer.id || selection.layer.reference !== layer.reference) return
    if (regions.length === 0)
      return useNotices().note('These two pictures have no separate parts in common, so they are matched whole')
    selection.changeLayer((draft) => (draft.regions = regions), 'Find regions')
    paintOn(regions[0].label)
  })
