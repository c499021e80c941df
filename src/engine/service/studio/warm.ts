/** Drafts a sample in each way that the user will, so that the user's first draft is as quick as the rest. */
import { newLayer } from '../../../shared/layers'
import type { Layer } from '../../../shared/project'
import { createCoverage } from '../../imaging/coverage'
import { scaled, wholeOf } from '../../imaging/image'
import { linkSource } from '../project/assets'
import type { Workshop } from '../project/rendering'
import { Results } from '../project/results'
import { jobsIn } from './jobs'

const ID = '00000000-0000-0000-0000-000000000000'

/** Warming gives way to the user's own drafts, and then goes on from what it has here. */
let results: Results | undefined
const MEMORY_BYTES = 50e6

export async function warm(sample: string, workshop: Workshop): Promise<void> {
  const source = await linkSource(sample)
  const [recolour, paint] = [newLayer(ID, 'recolour', ID), newLayer('painting', 'paint', ID)]
  // The painting need go no further than its first preview.
  const seen = new AbortController()
  const signal = { throwIfAborted: () => [seen, workshop.observer].forEach((each) => each.signal?.throwIfAborted()) }
  const jobs = jobsIn({
    ...workshop,
    results: (results ??= new Results(MEMORY_BYTES)),
    observerOf: (layer) => ({ signal, preview: () => layer === paint.id && seen.abort() }),
  })
  const half = createCoverage(source)
  half.samples.fill(255, half.samples.length / 2)
  await workshop.assets.keepMask(ID, half)
  const regions = [{ label: 1, name: '', onPhoto: ID, onReferences: { [ID]: ID } }]
  const inRegions = { ...recolour, regions, mask: ID }
  // Each is drafted over the one before. Code is compiled for good only once it has run more than once.
  const layers: Layer[] = [inRegions, recolour, inRegions, recolour, inRegions, paint]
  await jobs
    .draw({ photo: { id: ID, source: ID, layers }, sources: { [ID]: source } }, wholeOf(scaled(source, 0.5)), [])
    .catch((error: unknown) => {
      if (!seen.signal.aborted) throw error
    })
  results = undefined
}
