/** The air: its colours, and the clouds in it. Colours are linear light. */
import { ease, fractal, lerp, mix, noise, times, type Colour } from './maths'

export interface Weather extends Record<'sun' | 'ambient' | 'zenith' | 'horizon' | 'glow' | 'haze', Colour> {
  /** East, up and north, of length about 1. */
  toSun: readonly number[]
  /** Metres in which the haze hides about two thirds of the view. */
  visibility: number
  mist: number
  /** Lower for more cloud. */
  clearness: number
  seed: number
}

const [BASE, TOP] = [2300, 3900]

function billow(x: number, y: number, z: number): number {
  const level = Math.floor(y)
  const lower = noise(x + 37.3 * level, z + 11.7 * level)
  return Math.abs(lerp(lower, noise(x + 37.3 * (level + 1), z + 11.7 * (level + 1)), ease(0, 1, y - level)))
}

function cloudAt({ clearness, seed }: Weather, x: number, y: number, z: number): number {
  const up = (y - BASE) / (TOP - BASE)
  let body = fractal(x / 4200 + seed, z / 4200, 3) - clearness - 0.5 * up * up - 0.4 * ease(0.12, 0, up)
  for (let size = 620, weight = 0.36; size > 50 && body > -weight; size /= 2.2, weight *= 0.58)
    body += weight * (billow(x / size, y / size, z / size) - 0.25)
  return ease(0, 0.08, body)
}

/** How nearly a level ray faces the sun. */
export const facing = ({ toSun }: Weather, east: number, north: number): number =>
  Math.exp(2.5 * ((east * toSun[0] + north * toSun[2]) / Math.hypot(east, north) - 1))

export function skyAlong(weather: Weather, [east, up, north]: readonly number[], jitter: number): Colour {
  const { sun, ambient, toSun, zenith, horizon, glow, seed } = weather
  const lit = facing(weather, east, north)
  const clear = mix(zenith, horizon, Math.exp(-5.5 * up)).map((v, c) => v + glow[c] * lit * Math.exp(-5 * up))
  const u = east / (up + 0.12) + seed
  const v = north / (up + 0.12)
  const wisps = ease(0, 1, fractal(0.7 * u + 0.4 * v + 0.4 * noise(u, v), 1.7 * v, 7, 0.62))
  const behind = mix(clear, mix(horizon, sun, 0.35), 0.5 * wisps * ease(0.03, 0.25, up))
  let [through, direct, scattered] = [1, 0, 0]
  for (let t = (BASE / up) * (1 + 0.005 * jitter); t * up < TOP && t < 45000 && through > 0.02; t *= 1.005) {
    const density = cloudAt(weather, east * t, up * t, north * t)
    if (density === 0) continue
    let shade = 0
    for (let s = 50; s < 900; s *= 2.5)
      shade += cloudAt(weather, east * t + s * toSun[0], up * t + s * toSun[1], north * t + s * toSun[2])
    const stopped = through * (1 - Math.exp(-density * t * 0.00005))
    direct += stopped * Math.exp(-0.6 * shade)
    scattered += stopped
    through -= stopped
  }
  const cloudy = times(behind, through).map((v, c) => v + 0.42 * sun[c] * direct + 0.85 * ambient[c] * scattered)
  return mix(clear, cloudy, Math.exp(-0.045 / (up + 0.001)))
}
