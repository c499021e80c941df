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
const MEMORY_BYTES = 50e6

export async function warm(sample: string, workshop: Workshop): Promise<void> {
  const [source, jobs] = [await linkSource(sample), jobsIn({ ...workshop, results: new Results(MEMORY_BYTES) })]
  const half = createCoverage(source)
  half.samples.fill(255, half.samples.length / 2)
  await workshop.assets.keepMask(ID, half)
  const regions = [{ label: 1, name: '', onPhoto: ID, onReferences: { [ID]: ID } }]
  const [recolour, paint] = [newLayer(ID, 'recolour', ID), newLayer(ID, 'paint', ID)]
  const inRegions = { ...recolour, regions, mask: ID }
  // Each is drafted over the one before. Code is compiled for good only once it has run more than once.
  const layers: Layer[] = [inRegions, recolour, inRegions, recolour, inRegions, paint]
  await jobs.draw(
    { photo: { id: ID, source: ID, layers }, sources: { [ID]: source } },
    wholeOf(scaled(source, 0.5)),
    [],
  )
}
