/** The compositions of the oil paintings, on a canvas of 2000 by 1500. */
import { ease, fractal, noise, type Colour } from './maths'

/** A place takes its colour from `tone` of the way along `colours`. Strokes follow the contours of `flow`. */
export type Motif = (x: number, y: number) => { colours: Colour[]; tone: number; flow: number }

const palette = (codes: string): Colour[] =>
  codes.split(' ').map((code) => [...Buffer.from(code, 'hex')].map((byte) => byte / 255))

const NIGHT = palette('101a44 1a3278 2a55a0 4f88bd 97c3cf e4ecce f8df6a f4b62c fff2b0')
const HILLS = palette('0c122c 182450 2b467c 5a86a2')
const WHEAT = palette('35452e 8f621e cf9624 ecc248 f9e8a0')
const CYPRESS = palette('0a1018 12262a 274834 76793a')
/** Across, down, radius, and how much it shines. */
const EDDIES = [
  [1600, 290, 260, 0.8],
  [900, 470, 290, 0.16],
  [1300, 660, 150, 0.16],
  [160, 210, 130, 0.7],
  [600, 150, 110, 0.7],
]

export const nocturne: Motif = (x, y) => {
  const sway = x - 370 - 60 * Math.sin(y / 62) * noise(x / 120, y / 300) - 16 * Math.sin(y / 75)
  if (Math.abs(sway) < 0.15 * (y - 290) * (1 + 0.5 * noise(y / 70, 3.5)))
    return { colours: CYPRESS, tone: 0.4 + sway / 500 + 0.7 * noise(sway / 30, y / 200), flow: sway }
  const field = y - 1130 + 50 * Math.sin(x / 330) + 70 * noise(x / 260, y / 200)
  const wind = field + 90 * ease(0, 300, field) * Math.sin(x / 110)
  if (field > 0) return { colours: WHEAT, tone: 0.8 - field / 900 + 0.6 * noise(x / 400, wind / 70), flow: wind }
  const hill = y - 960 + 0.05 * x + 150 * noise(x / 380, 7.5)
  if (hill > 0) return { colours: HILLS, tone: 0.4 + 0.3 * Math.sin(hill / 28 - 1.5), flow: hill }
  let [flow, shine] = [y + 70 * Math.sin(x / 210), 0]
  for (const [across, down, radius, light] of EDDIES) {
    const far = Math.hypot(x - across, y - down) / radius
    flow += 3.2 * radius * ease(1.7, -0.4, far) * (across === 1300 ? -1 : 1)
    shine += light * ease(1.25, 0, far)
  }
  return { colours: NIGHT, tone: 0.16 + shine + 0.3 * ease(-260, 0, hill) + 0.13 * Math.sin(flow / 42), flow }
}

const SKY = palette('3f7fd0 6db4e0 b4b0e4 f4a8b8 fba866 ffd451 fff0a8 fffbe6')
const SEA = palette('1c2a7c 2650b0 2488c4 45bfb8 b4c4ec f6a4a0 ffc94a fff3c4')
const CAPE = palette('262a78 3c48ac 7a58b8 c46cb0 f4949a')
const PINE = palette('1c1848 20307c 12585c 23885c 8cbc48 f4c83c')
const BANK = palette('2c2060 7a2c78 cc3c54 f0702c fbb03a c4d054')

export const bay: Motif = (x, y) => {
  const crown = Math.hypot((x - 430) / 480, (y - 340) / (y > 340 ? 130 : 240)) + 0.45 * fractal(x / 170, y / 120, 2)
  if (crown < 1) return { colours: PINE, tone: 0.4 + (300 - y) / 520 + 0.6 * noise(x / 130, y / 70), flow: y + 0.6 * x }
  const bank = y - 1040 - 0.00028 * x * x + 90 * noise(x / 220, 2.5)
  if (bank > 0) return { colours: BANK, tone: 0.7 - bank / 900 + 0.8 * noise(x / 330, bank / 110), flow: bank }
  const trunk = x - 430 + 0.16 * (y - 400) + 30 * Math.sin(y / 130)
  if (y > 350 && Math.abs(trunk) < 20 + y / 60) return { colours: BANK, tone: 0.12 + trunk / 200, flow: trunk }
  const path = ease(130 + 0.3 * (y - 820), 0, Math.abs(x - 1420 + 130 * noise(x / 300, y / 35)))
  const swell = 0.25 * noise(x / 400, y / 50)
  if (y > 820) return { colours: SEA, tone: 0.46 - (y - 820) / 1900 + 0.55 * path + swell, flow: y }
  const cape = y - 590 - 260 * ease(750, 1350, x) + 200 * ease(1550, 2050, x) + 130 * fractal(x / 300, 4.5, 2)
  if (cape > 0) return { colours: CAPE, tone: 0.3 + cape / 700 + 0.5 * noise(x / 150, y / 150), flow: cape }
  const far = Math.hypot(x - 1420, y - 560)
  const glow = 0.62 * Math.exp(-far / 520) + 0.4 * ease(120, 85, far) + 0.36 * ease(100, 800, y)
  return { colours: SKY, tone: glow + 0.2 * noise(x / 500, y / 110), flow: far }
}
