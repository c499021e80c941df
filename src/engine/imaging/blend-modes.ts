/** The blend modes of W3C's Compositing and Blending, which are Photoshop's. */
import type { BlendMode } from '../../shared/layers'
import type { Samples } from './image'

/** Blends rows of RGB or RGBA samples. `into` may be `over`. */
export type RowBlend = (into: Samples, under: Samples, over: Samples, channels: number) => void

type Separable = (under: number, over: number) => number

const screen: Separable = (under, over) => under + over - under * over
const hardLight: Separable = (under, over) => (over <= 0.5 ? 2 * under * over : screen(under, 2 * over - 1))
const softLight: Separable = (under, over) => {
  const lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : Math.sqrt(under)
  return under + (2 * over - 1) * (over <= 0.5 ? under * (1 - under) : lifted - under)
}

function eachChannel(blend: Separable): RowBlend {
  let table: Uint8Array | undefined
  return (into, under, over) => {
    if (into instanceof Uint16Array) {
      for (let at = 0; at < into.length; at++) into[at] = 65535 * blend(under[at] / 65535, over[at] / 65535) + 0.5
      return
    }
    const pairs = (table ??= new Uint8Array(65536).map(
      (_, pair) => 255 * blend((pair >> 8) / 255, (pair & 255) / 255) + 0.5,
    ))
    for (let at = 0; at < into.length; at++) into[at] = pairs[(under[at] << 8) | over[at]]
  }
}

const luminosity = (row: Samples, at: number): number => 0.3 * row[at] + 0.59 * row[at + 1] + 0.11 * row[at + 2]
const most = (row: Samples, at: number): number => Math.max(row[at], row[at + 1], row[at + 2])
const least = (row: Samples, at: number): number => Math.min(row[at], row[at + 1], row[at + 2])

/** Takes the named aspects of each colour from above and the rest from beneath, giving up saturation to stay in range. */
function taking(...aspects: ('hue' | 'saturation' | 'luminosity')[]): RowBlend {
  return (into, under, over, channels) => {
    const white = into instanceof Uint16Array ? 65535 : 255
    const [hue, saturation, light] = (['hue', 'saturation', 'luminosity'] as const).map((aspect) =>
      aspects.includes(aspect) ? over : under,
    )
    for (let at = 0; at < into.length; at += channels) {
      const from = luminosity(hue, at)
      const to = luminosity(light, at)
      const high = most(hue, at) - from + 1e-6
      const low = from - least(hue, at) + 1e-6
      const wanted = hue === saturation ? 1 : (most(saturation, at) - least(saturation, at)) / (high + low + 1e-3)
      const chroma = Math.min(wanted, (white - to) / high, to / low)
      for (let c = at; c < at + 3; c++) into[c] = to + chroma * (hue[c] - from) + 0.5
    }
  }
}

export const BLENDS: Record<Exclude<BlendMode, 'normal'>, RowBlend> = {
  darken: eachChannel(Math.min),
  multiply: eachChannel((under, over) => under * over),
  lighten: eachChannel(Math.max),
  screen: eachChannel(screen),
  overlay: eachChannel((under, over) => hardLight(over, under)),
  'soft light': eachChannel(softLight),
  'hard light': eachChannel(hardLight),
  difference: eachChannel((under, over) => Math.abs(under - over)),
  hue: taking('hue'),
  saturation: taking('saturation'),
  color: taking('hue', 'saturation'),
  luminosity: taking('luminosity'),
}
