/** Giving one photo's layers to others. */
import { until } from '@vueuse/core'
import { paintedOn, pairedRegions, photosOf, pinsOf, shownLayers, sourcesOf } from '../../shared/layers'
import type { Layer, Photo, Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import { useWaits } from '../jobs/waits'
import { useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { regionsFor } from './find-regions'
import { copiesOf, takesWarps } from './layer-edits'
import { useSelection } from './selection'

type Manner = 'Find regions' | 'Settings only' | 'With masks'

/** Masks were painted for one photo, so the user says whether they suit the others. */
async function askManner(photo: Photo, hasRegions: boolean): Promise<Manner | undefined> {
  if (paintedOn(photo).length === 0 && photo.layers.every((layer) => pinsOf(layer).length === 0)) return 'Settings only'
  return useDialogs().ask<Manner>({
    title: 'Copy the masks too?',
    detail:
      'Painted masks, regions and pins suit photos that are framed alike. Without them, each layer covers the whole photo.' +
      (hasRegions ? '\nFind regions gives each photo regions of its own.' : ''),
    answers: ['Settings only', ...(hasRegions ? (['Find regions'] as const) : []), 'With masks'],
  })
}

/** `stacks` are by their photos' ids. */
function place({ photo, sources }: Scene, stacks: ReadonlyMap<string, Layer[]>, label: string): void {
  useSelection().changePhoto((_, project) => {
    for (const target of photosOf(project)) {
      target.layers = stacks.get(target.id) ?? target.layers
      for (const id of sourcesOf(target)) project.sources[id] ??= sources[id]
    }
  }, label)
  if (!takesWarps() && photo.layers.some(({ kind }) => kind === 'warp'))
    useNotices().note('A clip takes no warp layers, so they were left out')
  if (stacks.size > 1) useNotices().note(`Copied the layers to ${stacks.size} photos`)
}

/** Replaces the layers of all `targets` in one step of history, or of none if it is cancelled. */
export async function giveLayers(from: Scene, targets: readonly Photo[], label: string): Promise<void> {
  const document = useDocument()
  const layers = from.photo.layers.filter(({ kind }) => kind !== 'warp' || takesWarps())
  const divided = shownLayers(from.photo).filter((layer) => pairedRegions(layer).length > 0)
  const manner = await askManner(from.photo, divided.length > 0)
  if (!manner) return
  const stacks = new Map(targets.map(({ id }) => [id, copiesOf(layers, manner === 'With masks')]))
  if (manner !== 'Find regions') return place(from, stacks, label)

  const sources = { ...from.sources, ...document.committed.sources }
  await useWaits().run('Finding regions', async ({ signal, onReport }) => {
    for (const [index, target] of targets.entries()) {
      onReport({ progress: { stage: `${index + 1} of ${targets.length}`, done: index / targets.length } })
      const copies = stacks.get(target.id) as Layer[]
      for (const layer of divided) {
        const copy = copies[layers.indexOf(layer)]
        const scene = { photo: { ...target, layers: copies }, sources }
        copy.regions = await regionsFor(scene, { ...copy, reference: layer.reference }, signal)
      }
    }
    // A slider that is being dragged would become part of this step.
    await until(() => document.project === document.committed).toBe(true)
    signal.throwIfAborted()
    place(from, stacks, label)
  })
}
