import { randomUUID } from 'node:crypto'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { Runtime } from '../../src/engine/nn/runtime'
import { Assets, linkSource } from '../../src/engine/service/project/assets'
import { Results } from '../../src/engine/service/project/results'
import { newLayer } from '../../src/shared/layers'
import { temporaryFolder } from './folder'
import { save } from './images'

/** A project of one photo with no layers yet, and what is needed to evaluate it. */
export async function sketchbook() {
  const at = temporaryFolder()
  const size = { width: 150, height: 100 }
  const [photoId, reference] = [randomUUID(), randomUUID()]
  const sources = {
    [photoId]: await linkSource(await save(at('noon.png'), landscape(size, NOON, 1).image)),
    [reference]: await linkSource(await save(at('dusk.png'), landscape(size, DUSK, 2).image)),
  }
  const photo = { id: randomUUID(), source: photoId, layers: [] }
  const workshop = {
    assets: new Assets(at('assets')),
    results: new Results(1e8),
    runtime: new Runtime('cpu-int7'),
    observer: {},
  }
  return {
    at,
    size,
    workshop,
    scene: { photo, sources },
    project: { sources, photos: [photo], references: [reference], withSources: false },
    addLayer(kind, { settings, ...more } = {}) {
      const layer = newLayer(randomUUID(), kind, reference)
      photo.layers.push({ ...layer, ...more, settings: { ...layer.settings, quality: 'draft', ...settings } })
      return photo.layers.at(-1)
    },
    async mask(valueAt) {
      const id = randomUUID()
      const samples = new Uint8Array(size.width * size.height).map((_, pixel) =>
        valueAt(pixel % size.width, Math.floor(pixel / size.width)),
      )
      await workshop.assets.keepMask(id, { ...size, samples })
      return id
    },
  }
}
