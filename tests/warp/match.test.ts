import { deserialize, serialize } from 'node:v8'
import { expect, test } from 'vitest'
import { mirror } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { toImage } from '../../src/engine/media/picture'
import { scalable } from '../../src/engine/media/pipeline'
import { Runtime } from '../../src/engine/nn/runtime'
import { fitWarp } from '../../src/engine/warp/fit'
import { matchShapes } from '../../src/engine/warp/match'
import { keyMatches } from '../../src/engine/warp/matching'
import { warpPicture } from '../../src/engine/warp/render'
import { learn } from '../../training/warp/learn'
import { mapped, noise, pictureOf } from '../support/images'
import { pin, pinned, sample, sourceOf } from './support'
import { distance, facing } from '../../src/shared/warp'

const runtime = new Runtime()
const photo = await sample('peaks', 450)

test('finds a known warp in a re-toned exemplar that faces the other way', async () => {
  const truth = pinned([pin(0.3, 0.4, 0.36, 0.35), pin(0.7, 0.4, 0.72, 0.46), pin(0.5, 0.7, 0.44, 0.72)])
  const exemplar = pictureOf(mirror(mapped(toImage(warpPicture(photo, truth)), (value, c) => value ** (0.6 + 0.4 * c))))
  const found = await matchShapes(scalable(photo), scalable(exemplar), { quality: 'standard', flip: 'auto' }, runtime)
  const matching = deserialize(serialize(found))
  expect(matching).toMatchObject({ flipped: true, poor: false })

  const [warp, shown] = [fitWarp(matching, { strength: 1, stiffness: 0.3 }), keyMatches(matching)]
  const meanError = (found) =>
    shown.reduce((sum, each) => sum + distance(found(each), sourceOf(truth, facing(each.onExemplar, true))), 0) /
    shown.length
  expect(shown.length).toBeGreaterThan(12)
  expect(meanError(({ onPhoto }) => onPhoto)).toBeLessThan(0.025)
  expect(meanError(({ onExemplar }) => sourceOf(warp, facing(onExemplar, true)))).toBeLessThan(0.01)
})

test('training teaches the network a rule', async () => {
  const examples = Array.from({ length: 500 }, (_, seed) => noise(100, seed)).map((slices) => ({
    slices,
    truth: Number(slices[60] > 0),
    offset: [slices[3] - slices[28], 0],
  }))
  const losses = []
  await learn({ examples, heldOut: examples }, 100, uniform(0), (_, { judging, placing }) =>
    losses.push(judging + placing),
  )
  expect(losses.at(-1)).toBeLessThan(losses[0] / 5)
})
