/** Tone curves, one per channel, as tables that are read with linear interpolation. */

export type Curve = (value: number) => number

export interface Curves {
  low: number
  high: number
  /** Per channel, an intercept and a slope for each even step from `low` to `high`. Beyond them the end steps continue. */
  lines: Float64Array[]
}

export function tabulate(curves: readonly Curve[], low: number, high: number, segments: number): Curves {
  const step = (high - low) / segments
  const lines = curves.map((curve) => {
    const table = new Float64Array(2 * segments)
    for (let segment = 0, start = curve(low); segment < segments; segment++) {
      const end = curve(low + (segment + 1) * step)
      table[2 * segment + 1] = (end - start) / step
      table[2 * segment] = start - table[2 * segment + 1] * (low + segment * step)
      start = end
    }
    return table
  })
  return { low, high, lines }
}

/** In place, on RGB triples. */
export function applyCurves(colours: Float32Array, { low, high, lines }: Curves): void {
  const [reds, greens, blues] = lines
  const last = (reds.length >> 1) - 1
  const scale = (last + 1) / (high - low)
  const through = (table: Float64Array, value: number): number => {
    const segment = ((value - low) * scale) | 0
    const line = (segment < 0 ? 0 : segment > last ? last : segment) << 1
    return table[line] + value * table[line | 1]
  }
  for (let at = 0; at < colours.length; at += 3) {
    colours[at] = through(reds, colours[at])
    colours[at + 1] = through(greens, colours[at + 1])
    colours[at + 2] = through(blues, colours[at + 2])
  }
}

/** The inverse of a curve that rises over 0..1, by bisection. */
export function inverted(curve: Curve): Curve {
  return (value) => {
    let [low, high] = [0, 1]
    while (high - low > 1e-7) {
      const middle = (low + high) / 2
      if (curve(middle) < value) low = middle
      else high = middle
    }
    return (low + high) / 2
  }
}
