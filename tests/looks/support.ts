import { fileURLToPath } from 'node:url'
import { DUSK, landscape, NOON, strokes } from '../../bench/scenes'
import { uniform } from '../../src/engine/imaging/random'
import { asSaved } from '../../src/engine/media/look'
import { initialWeights } from '../../src/engine/nn/unet'
import { noise, pictureOf } from '../support/images'

export const FIXTURE = fileURLToPath(new URL('../fixtures/looks/version-1.look', import.meta.url))

export const scene = (width, height, seed = 1, light = NOON) =>
  pictureOf(landscape({ width, height }, light, seed).image)
export const canvas = (width, height) => pictureOf(strokes({ width, height }, Object.values(DUSK), 1))

/** Untrained, but with every weight and bias in play. */
export function randomStage(widths, seed = 0, detail = 0.5) {
  const weights = initialWeights(widths, uniform(seed)).map((matrix, index) => {
    const more = noise(matrix.length, index)
    return matrix.map((weight, at) => weight + 0.1 * more[at])
  })
  return asSaved({ widths, detail, weights })
}

export const randomLook = (photographic = false) => ({
  name: 'Random',
  credit: 'No one',
  photographic,
  thumbnail: Uint8Array.of(0xff, 0xd8, 0xff, 0xd9),
  colours: canvas(32, 32).samples,
  stages: (photographic
    ? [[4, 4]]
    : [
        [4, 4, 4],
        [4, 6, 4],
        [4, 4, 4],
        [4, 4],
      ]
  ).map((widths, seed) => randomStage(widths, seed)),
})
