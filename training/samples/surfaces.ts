/** What the land is made of, and the shape of its trees. */
import { ease, fractal, mix, times, type Colour } from './maths'
import { forestAt, heightAt, prominence } from './terrain'

/** `step` is the size of a pixel there, in metres. */
export function groundAt(x: number, z: number, step: number): { albedo: Colour; normal: number[]; open: number } {
  const y = heightAt(x, z)
  const east = (y - heightAt(x + step, z)) / step
  const north = (y - heightAt(x, z + step)) / step
  const up = 1 / Math.hypot(east, 1, north)
  const patch = fractal(x / 260, z / 260, 5, 0.65)
  const grain = fractal((x + z / 3) / step / 12, y / step / 7, 3, 0.9)
  const ridge = prominence(x, z)
  const strata = fractal((y + 0.3 * x) / 45 + patch, (x + z) / 500, 4, 0.75)
  const rock = times(mix([0.085, 0.088, 0.1], [0.21, 0.185, 0.155], ease(-0.6, 0.6, strata)), 1 + 0.5 * grain)
  const meadow = times(mix([0.07, 0.115, 0.03], [0.19, 0.18, 0.06], ease(-0.4, 0.6, patch)), 1 + 0.6 * grain)
  const green = ease(0.45, 0.7, up) * ease(780, 480, y + 300 * patch) * ease(0.5, 1.6, y)
  const gentle =
    24 / Math.hypot(heightAt(x + 12, z) - heightAt(x - 12, z), 24, heightAt(x, z + 12) - heightAt(x, z - 12))
  const snow = ease(0, 0.04, (up + gentle) / 2 - 0.6 + Math.min(0.13, (y - 900) / 1800) - ridge / 150 + 0.18 * patch)
  const land = mix(mix(rock, meadow, green), [0.025, 0.04, 0.018], 0.75 * green * forestAt(x, y, z))
  return {
    albedo: times(mix(land, [0.88, 0.9, 0.93], snow * ease(520, 640, y)), 0.35 + 0.65 * ease(0, 0.6, y)),
    normal: [east * up, up, north * up],
    open: (0.45 + 0.55 * up) * (0.6 + 0.4 * ease(-40, 15, ridge)),
  }
}

/** Scatters points over the drooping boughs of a conifer of height 1, with how far out each lies, from 0 to 1. */
export function conifer(points: number, random: () => number, plot: (at: number[], outer: number) => void): void {
  const boughs = Math.ceil(Math.min(170, points / 3))
  for (let point = 0; point < points / 25; point++) plot([0.012 * (random() - 0.5), random() ** 2, 0], 0)
  for (let bough = 0; bough < boughs; bough++) {
    const down = random() ** 0.75
    const angle = 2 * Math.PI * random()
    const reach = (0.008 + 0.19 * down) * (0.55 + 0.6 * random())
    for (let point = 0; point < (2 * down * points) / boughs; point++) {
      const out = Math.sqrt(random())
      const turn = angle + 0.9 * (random() - 0.5) * (1.15 - out)
      const hang = random() ** 2
      const y = 1 - 0.9 * down - reach * (out * (0.85 - 0.5 * out) + 0.25 * hang * (1.2 - out))
      plot([reach * out * Math.cos(turn), y, reach * out * Math.sin(turn)], out * (1 - 0.6 * hang))
    }
  }
}
