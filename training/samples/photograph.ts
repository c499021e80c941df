/** Photographs the valley. The camera is level, so each column of pixels is one walk across the land. */
import { createImage, paste, scaled, type Image, type Size } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { resize } from '../../src/engine/imaging/resample'
import { colourAt, ease, fill, fractal, lerp, mix, noise, times, type Colour } from './maths'
import { facing, skyAlong, type Weather } from './sky'
import { conifer, groundAt } from './surfaces'
import { forestAt, heightAt, mapAt, shadowMap } from './terrain'

export interface View extends Weather {
  eye: readonly number[]
  /** Radians east of north. */
  heading: number
  /** The focal length, in widths of the picture. */
  zoom: number
  /** From the top, in heights of the picture. */
  level: number
}

/** A soft shoulder and a slight toe, from linear light to sRGB. */
function film(light: number): number {
  const value = Math.sqrt(1 - Math.exp(-2 * Math.max(0, light)))
  return lerp(value, ease(0, 1, value), 0.35)
}

export function photograph(view: View, output: Size): Image {
  const { eye, toSun, sun, ambient } = view
  const size = scaled(output, 1.5)
  const { width, height } = size
  const focal = view.zoom * width
  const horizon = Math.round(view.level * height)
  const random = uniform(view.seed)
  const cos = Math.cos(view.heading)
  const sin = Math.sin(view.heading)
  const shadows = shadowMap(toSun)
  const rayAt = (column: number, row: number): number[] => {
    const across = (column - width / 2) / focal
    return [sin + across * cos, (horizon - row) / focal, cos - across * sin]
  }

  function shade(albedo: Colour, [x, y, z]: number[], sunward: number, open: number): Colour {
    const cloudShadow = 0.25 + 0.75 * ease(-0.35, -0.05, fractal((x + y) / 2100 + view.seed, z / 1500, 3))
    const direct = Math.max(0, sunward) * ease(-14, 0, y - mapAt(shadows, x, z)) * cloudShadow
    const far = Math.hypot(x - eye[0], z - eye[2])
    const lit = facing(view, x - eye[0], z - eye[2])
    const mist = view.mist * Math.exp(-y / (130 + 110 * fractal(x / 600, z / 900 + y / 200, 4)))
    return albedo.map((value, c) => {
      const clear = Math.exp((-far / view.visibility) * (0.75 + 0.25 * c + mist))
      return lerp(view.haze[c] + 0.25 * lit * view.glow[c], value * (sun[c] * direct + ambient[c] * open), clear)
    })
  }

  const coarse = scaled({ width, height: horizon }, 0.45)
  const sky = fill(createImage(coarse), (x, y) => skyAlong(view, rayAt(x / 0.45, y / 0.45), random()))
  // What the lake reflects is what an eye as far beneath it would see.
  const [seen, mirrored] = [eye[1], -eye[1]].map((altitude) => {
    const image = createImage(size)
    paste(image, resize(sky, { width, height: horizon }), 0, 0)
    return { altitude, image, depths: new Float32Array(width * height).fill(Infinity), row: 0 }
  })
  const layers = [seen, mirrored]

  for (let column = 0; column < width; column++) {
    const [east, , north] = rayAt(column, 0)
    for (const layer of layers) layer.row = layer === seen ? height - 1 : 0
    for (let far = 30, near = far, before = 0; far < 12000; near = far, far *= 1.0018) {
      const y = heightAt(eye[0] + east * far, eye[2] + north * far)
      for (const layer of layers) {
        const top = horizon - (focal * (Math.max(0, y) - layer.altitude)) / far
        const bottom = horizon - (focal * (Math.max(0, before) - layer.altitude)) / near
        if (y <= 0 && layer === mirrored) layer.row = Math.floor(top)
        for (; layer.row >= Math.max(0, top); layer.row--) {
          if (y <= 0 || layer.depths[layer.row * width + column] < far) continue
          const t = ease(bottom, top, layer.row)
          const depth = lerp(near, far, t)
          const at = layer.row * width + column
          const place = [eye[0] + east * depth, lerp(before, y, t), eye[2] + north * depth]
          const { albedo, normal, open } = groundAt(place[0], place[2], depth / focal)
          const sunward = normal[0] * toSun[0] + normal[1] * toSun[1] + normal[2] * toSun[2]
          layer.image.data.set(shade(albedo, place, sunward, open), 3 * at)
          layer.depths[at] = depth
        }
      }
      before = y
    }
  }

  const plant = uniform(5)
  for (let tree = 0; tree < 700_000; tree++) {
    const x = 7000 * (plant() - 0.5)
    const z = 5600 * plant()
    const luck = plant()
    const age = plant()
    const kind = plant()
    const y = heightAt(x, z)
    const tall = 11 + 19 * age
    const [across, depth] = [(x - eye[0]) * cos - (z - eye[2]) * sin, (x - eye[0]) * sin + (z - eye[2]) * cos]
    if (depth < 60 || Math.abs(across) - 10 > (0.5 * depth) / view.zoom || luck >= forestAt(x, y, z)) continue
    const needles = mix([0.035, 0.07, 0.035], [0.15, 0.17, 0.04], kind ** 3 + 0.5 * Math.abs(noise(x / 150, z / 150)))
    const dark = shade(needles, [x, y, z], 0, 0.25)
    const bright = shade(needles, [x, y + 10, z], 1, 1)
    const scale = focal / depth
    conifer(6 + 0.5 * (tall * scale) ** 2, random, ([u, v, w], outer) => {
      const sunward = (u * toSun[0] + w * toSun[2]) / Math.sqrt(u * u + w * w + 1e-6)
      const light = outer * outer * (0.25 + 1.1 * ease(-0.5, 0.8, sunward)) * (0.4 + 0.8 * v)
      const column = Math.round(width / 2 + scale * (across + tall * (u * cos - w * sin)))
      const far = depth + tall * (u * sin + w * cos)
      for (const { altitude, image, depths } of layers) {
        const at = Math.round(horizon - scale * (y + tall * v - altitude)) * width + column
        if (column < 0 || column >= width || !(far < depths[at])) continue
        depths[at] = far
        for (let c = 0; c < 3; c++) image.data[3 * at + c] = lerp(dark[c], bright[c], light)
      }
    })
  }

  function water(column: number, row: number): Colour {
    const [east, up, north] = rayAt(column, row)
    const far = Math.min(20000, eye[1] / -up)
    const [x, z] = [eye[0] + east * far, eye[2] + north * far]
    const breeze = ease(0, 0.6, fractal(x / 160 + 9, z / 35, 4)) * ease(30, 160, far)
    const ripple = fractal(x / 3.5, z / 1.1, 3) * focal * (0.003 + 0.04 * -up)
    let reflected: Colour = [0, 0, 0]
    for (let tap = 1; tap <= 8; tap++) {
      const blur = focal * (0.004 + 0.1 * breeze) * (random() - 0.7)
      const source = Math.min(2 * horizon - row + ripple + blur, horizon - 2)
      reflected = mix(reflected, colourAt(mirrored.image, column + 0.25 * ripple, source), 1 / tap)
    }
    const deep = [0.015, 0.11, 0.1].map((value, c) => value * ambient[c])
    const surface = mix(deep, reflected, 0.25 + 0.6 * Math.exp(5 * up))
    return mix(surface, view.haze, 1 - Math.exp((-far * (1 + view.mist)) / view.visibility / 3))
  }

  const exposed = fill(createImage(size), (x, y) => {
    const light = y > horizon && seen.depths[y * width + x] === Infinity ? water(x, y) : colourAt(seen.image, x, y)
    const vignette = 1 - 0.45 * ((x / width - 0.5) ** 2 + (y / height - 0.5) ** 2)
    return times(light, vignette).map((value) => film(value))
  })
  return resize(exposed, output)
}
