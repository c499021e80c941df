import { createHash } from 'node:crypto'
import { truncateSync, writeFileSync } from 'node:fs'
import { decode, encode } from '@msgpack/msgpack'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyLook } from '../../src/engine/looks/apply'
import { decodeLook, encodeLook } from '../../src/engine/media/look'
import { readLook } from '../../src/engine/media/look-files'
import { toImage } from '../../src/engine/media/picture'
import { Runtime } from '../../src/engine/nn/runtime'
import { InputError } from '../../src/shared/errors'
import { temporaryFolder } from '../support/folder'
import { load, psnr } from '../support/images'
import { FIXTURE, randomLook, scene } from './support'

const look = randomLook()
const file = encodeLook(look)

/** A file whose checksum is right, but whose contents have been through `change`. */
function rewritten(change) {
  const contents = decode(file.subarray(48))
  change(contents)
  const body = encode(contents)
  return Buffer.concat([file.subarray(0, 16), createHash('sha256').update(body).digest(), body])
}

test('a look comes back as it was saved', () => {
  expect(decodeLook(file)).toEqual(look)
  expect(decodeLook(rewritten(() => {}))).toEqual(look)
})

test('a look of version 1 still paints what it did', async () => {
  const painting = await applyLook(
    scene(700, 420),
    await readLook(FIXTURE),
    { area: { left: 300, top: 180, width: 64, height: 64 } },
    new Runtime(),
  )
  expect(psnr(toImage(painting), await load(FIXTURE.replace(/look$/, 'png')))).toBeGreaterThan(45)
})

test('any changed byte and any cut is refused', () =>
  fc.assert(
    fc.property(fc.oneof(fc.nat(60), fc.nat(file.length - 1)), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => decodeLook(file.map((byte, place) => (place === at ? byte ^ flip : byte)))).toThrow(InputError)
      expect(() => decodeLook(file.subarray(0, at))).toThrow(InputError)
    }),
  ))

test('says whether a file is foreign, newer or damaged', () => {
  expect(() => decodeLook(Buffer.from('<?xml version="1.0"?><look/>'), 'a.look')).toThrow(
    /a.look: it is not an Impasto look/,
  )
  expect(() => decodeLook(Buffer.from(file).fill(2, 12, 13))).toThrow(/newer Impasto/)
  expect(() => decodeLook(file.subarray(0, -1))).toThrow(/cut short or damaged/)
})

test.each([
  ['a missing stage', (body) => body.stages.pop()],
  ['a missing layer', (body) => body.stages[0].weights.pop()],
  ['weights of another shape', (body) => (body.stages[1].widths[0] = 5)],
  ['a network too wide to run', (body) => (body.stages[0].widths[0] = 1e6)],
  ['a step that is no number', (body) => (body.stages[0].weights[0].steps[0] = NaN)],
  ['control characters in its name', (body) => (body.name = 'a\x1b[2J')],
  ['a thumbnail that is no JPEG', (body) => (body.thumbnail = Buffer.from('<svg/>'))],
  ['anything more', (body) => (body.graph = 'x')],
])('refuses a look with %s', (_, change) => expect(() => decodeLook(rewritten(change))).toThrow(/damaged/))

test('a huge file is refused unread', async () => {
  const path = temporaryFolder()('huge.look')
  writeFileSync(path, file)
  truncateSync(path, 17e6)
  await expect(readLook(path)).rejects.toThrow(/at most 16 MB/)
})
