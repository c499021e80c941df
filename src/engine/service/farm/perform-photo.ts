/** One photo of an order, as a batch of one. Each kind loads only its own part of the engine. */
import { InputError } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import type { ExportSettings } from '../../../shared/parameters'
import { readInput } from '../../media/files'
import type { Runtime } from '../../nn/runtime'
import type { Outcome } from '../batch'
import { packedSchema, type FileSchema, type Order } from './orders'

export interface Bench {
  runtime: Runtime
  observer: Observer
  /** From the store's names to this machine's paths. */
  file: FileSchema
}

const MEMORY_BYTES = 400e6

async function exportPacked(input: string, output: string, settings: ExportSettings, bench: Bench): Promise<Outcome> {
  const [{ Assets }, { exportScene }, { Results }] = await Promise.all([
    import('../project/assets'),
    import('../project/export'),
    import('../project/results'),
  ])
  const { scene, entries } = packedSchema(bench.file).parse(JSON.parse(String(await readInput(input))))
  const assets = Object.assign(new Assets(''), { read: (entry: string) => readInput(entries[entry]) })
  const start = performance.now()
  try {
    const size = await exportScene(scene, output, settings, { ...bench, assets, results: new Results(MEMORY_BYTES) })
    return { photo: input, output, ...size, seconds: (performance.now() - start) / 1000 }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { photo: input, error }
  }
}

export async function makePhoto(
  order: Exclude<Order, { kind: 'clip' }>,
  input: string,
  [output, lut]: readonly string[],
  bench: Bench,
): Promise<Outcome> {
  if (order.kind === 'scenes') return exportPacked(input, output, order.settings, bench)
  const [{ runtime, observer }, { look }] = [bench, order.given]
  const batch = { photos: [input], output, lut, force: false }
  let outcomes: Outcome[]
  if (order.kind === 'recolour') {
    const request = { ...order.settings, ...order.given, ...batch }
    outcomes = look
      ? await (await import('../look-job')).recolourWithLook({ ...request, look }, runtime, observer)
      : await (await import('../recolour-job')).recolourFiles(request, runtime, observer)
  } else {
    const request = { ...order.settings, ...order.given, ...batch }
    outcomes = look
      ? await (await import('../look-job')).paintWithLook({ ...request, look }, runtime, observer)
      : await (await import('../paint-job')).paintFiles(request, runtime, observer)
  }
  return outcomes[0]
}
