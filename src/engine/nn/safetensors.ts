/** Reads named float32 tensors from a hub model, touching only the parts that hold them. */
import type { Observer } from '../../shared/job'
import { loadParts, type HubModel } from './model-store'

type Header = Record<string, { data_offsets: [number, number] }>

export async function loadTensors(
  model: HubModel,
  names: readonly string[],
  observer?: Observer,
): Promise<Float32Array[]> {
  const [headerBytes] = await loadParts(model, model.parts.slice(0, 1), observer)
  const header = JSON.parse(headerBytes.toString('utf8', 8)) as Header
  const places = names.map((name) => {
    const [start, end] = header[name].data_offsets.map((offset) => offset + headerBytes.length)
    const part = model.parts.find((candidate) => candidate.start <= start && end <= candidate.end)
    if (!part) throw new Error(`The manifest has no part with ${name} of ${model.title}`)
    return { part, offset: start - part.start, length: (end - start) / 4 }
  })
  const parts = [...new Set(places.map(({ part }) => part))]
  const loaded = await loadParts(model, parts, observer)
  return places.map(({ part, offset, length }) => {
    const { buffer, byteOffset } = loaded[parts.indexOf(part)]
    return new Float32Array(buffer, byteOffset + offset, length)
  })
}
