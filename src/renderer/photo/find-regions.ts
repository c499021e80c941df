/** Replaces the selected layer's regions with those that the engine finds on both pictures. */
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { useFiles } from '../document/files'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useNotices } from '../shell/notices'
import { newRegion, paintOn, REGION_LABELS } from './layer-edits'
import { plainScene, underlying, useSelection } from './selection'

export async function findRegions(scene: Scene, layer: ShownLayer): Promise<void> {
  const [selection, masks, { id, reference }] = [useSelection(), useMasks(), layer]
  await masks.stored()
  const finding = runJob({}, 'findRegions', underlying(scene, layer), plainScene(reference, scene.sources))
  const found = await useFiles().during('Finding regions', finding)
  if (selection.layer?.id !== id || selection.layer.reference !== reference) return
  if (found.length < 2)
    return useNotices().note('These two pictures have no separate parts in common, so they are matched whole')
  const regions = found.map(({ onPhoto, onReference }, index) => ({
    ...newRegion(REGION_LABELS[index]),
    onPhoto: masks.keep(onPhoto),
    onReferences: { [reference]: masks.keep(onReference) },
  }))
  selection.changeLayer((draft) => (draft.regions = regions), 'Find regions')
  paintOn(regions[0].label)
}
