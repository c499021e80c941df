import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import { hashOf } from '../../src/engine/media/checksum'

const NUMBERS = [0, -1, 1, 2, 3, 0.5, 255, 65_535, 1e6, 29e6, 2 ** 31 - 1, 2 ** 32 - 1, 2 ** 53, 1e39, -1e308]
const place = fc.noBias(fc.nat())

/** Each takes bytes and gives others. */
const edit = fc.oneof(
  fc.tuple(place, fc.nat(255)).map(
    ([at, byte]) =>
      (bytes) =>
        Buffer.from(bytes).fill(byte, at % bytes.length, (at % bytes.length) + 1),
  ),
  fc.tuple(place, fc.constantFrom(0, 0x7f, 0x80, 0xff)).map(
    ([at, byte]) =>
      (bytes) =>
        Buffer.from(bytes).fill(byte, at % bytes.length, Math.min(bytes.length, (at % bytes.length) + 4)),
  ),
  fc.tuple(place, fc.integer({ min: -40, max: 40 })).map(
    ([at, jump]) =>
      (bytes) =>
        Buffer.concat([
          bytes.subarray(0, 1 + (at % bytes.length)),
          bytes.subarray(Math.max(0, (at % bytes.length) + jump)),
        ]),
  ),
  place.map((at) => (bytes) => bytes.subarray(0, 1 + (at % bytes.length))),
  fc.tuple(place, fc.constantFrom(...NUMBERS, 'NaN', '')).map(([at, number]) => (bytes) => {
    const pieces = bytes.toString('latin1').split(/(\d+)/)
    if (pieces.length > 1) pieces[1 + 2 * (at % (pieces.length >> 1))] = number
    return Buffer.from(`${pieces.join('') || ' '}`, 'latin1')
  }),
)

export const mutantsOf = (bytes) =>
  fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((so, next) => next(so), Buffer.from(bytes)))

const slotsOf = (value) =>
  value && typeof value === 'object' && !ArrayBuffer.isView(value)
    ? Object.keys(value)
        .slice(0, Array.isArray(value) ? 6 : Infinity)
        .flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : []

const ODDITIES = [undefined, null, true, '', 'x', '__proto__', 'constructor', '../..', [], [0], [0, 0], [1], {}]

/** Still well formed, but with a few values replaced: by odd ones, or by others of its own. */
export const variantsOf = (value) =>
  fc
    .array(
      fc.tuple(
        place,
        fc.oneof(
          fc.constantFrom(...NUMBERS),
          fc.constantFrom(...ODDITIES),
          place.map((from) => ({ from })),
        ),
      ),
      {
        minLength: 1,
        maxLength: 3,
      },
    )
    .map((changes) => {
      const copy = structuredClone(value)
      const slots = slotsOf(copy)
      for (const [at, change] of changes) {
        const [[parent, key], donor] = [slots[at % slots.length], slots[change?.from % slots.length]]
        parent[key] = structuredClone(donor ? donor[0][donor[1]] : change)
      }
      return copy
    })

/** Every input must be read, or be refused by name. FUZZ=100 makes a hundred times the runs. */
export async function fuzz(inputs, name, read, runs = 150) {
  let refused = 0
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      try {
        await read(input)
      } catch (error) {
        if (error.name !== 'InputError') throw error
        expect(error.message).toContain(name)
        expect(error.message).not.toMatch(/undefined|\[object|Cannot read properties/)
        refused++
      }
    }),
    { numRuns: runs * Number(process.env.FUZZ ?? 1), endOnFailure: true },
  )
  expect(refused).toBeGreaterThan(0)
}

export async function zipOf(parts, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options })
  for (const [name, part] of Object.entries(parts))
    await zip.add(name, typeof part === 'string' ? new TextReader(part) : new Uint8ArrayReader(new Uint8Array(part)))
  return Buffer.from(await zip.close())
}

export const sealedLook = (body) =>
  Buffer.concat([Buffer.from('IMPASTO LOOK\x01\0\0\0'), Buffer.from(hashOf(body), 'hex'), body])
