/** Lays a layer's result over what is beneath it. The window runs this as a slider moves, and the engine to export. */
import type { Coverage } from '../../shared/api'
import type { Mixing } from '../../shared/layers'
import { BLENDS } from './blend-modes'
import { frameOf, type Raster, type Samples } from './image'

/** Weights are in 15 bits, so that the sums stay whole numbers of 32 bits. */
const ONE = 1 << 15

/** Alpha stays as it is beneath: a layer changes a photo's colours, never its outline. */
function mixRow(into: Samples, under: Samples, over: Samples, channels: number, amount: number, mask?: Samples): void {
  const full = Math.round(amount * ONE)
  for (let at = 0, pixel = 0; at < into.length; at += channels, pixel++) {
    const weight = mask ? (Math.imul(full, mask[pixel] + (mask[pixel] >> 7)) >> 8) | 0 : full
    into[at] = under[at] + ((Math.imul(over[at] - under[at], weight) + ONE / 2) >> 15)
    into[at + 1] = under[at + 1] + ((Math.imul(over[at + 1] - under[at + 1], weight) + ONE / 2) >> 15)
    into[at + 2] = under[at + 2] + ((Math.imul(over[at + 2] - under[at + 2], weight) + ONE / 2) >> 15)
    if (channels === 4) into[at + 3] = under[at + 3]
  }
}

/** All four have one size, and the rasters one layout. `into` may be either of the others. */
export function composite(
  into: Raster,
  under: Raster,
  effect: Raster,
  { strength, blend, opacity }: Mixing,
  mask?: Coverage,
  part = frameOf(under),
): void {
  const { width, channels } = under
  const blended = under.samples.slice(0, part.width * channels)
  for (let y = part.top; y < part.top + part.height; y++) {
    const start = y * width + part.left
    const end = y * width + part.left + part.width
    const [target, beneath, over] = [into, under, effect].map(({ samples }) =>
      samples.subarray(start * channels, end * channels),
    )
    const shown = mask?.samples.subarray(start, end)
    if (blend === 'normal') {
      mixRow(target, beneath, over, channels, strength * opacity, shown)
      continue
    }
    if (strength < 1) mixRow(blended, beneath, over, channels, strength)
    BLENDS[blend](blended, beneath, strength < 1 ? blended : over, channels)
    mixRow(target, beneath, blended, channels, opacity, shown)
  }
}

export const hidesAll = ({ strength, blend, opacity, mask }: Mixing): boolean =>
  strength * opacity === 1 && blend === 'normal' && mask === undefined
