import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import * as fc from 'fast-check'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { spaceOf } from '../../src/engine/media/icc'
import { readRow, toImage, writeRow } from '../../src/engine/media/picture'
import { readMask, readPicture } from '../../src/engine/media/read-picture'
import { writePicture } from '../../src/engine/media/write-picture'
import { InputError } from '../../src/shared/errors'
import { temporaryFolder } from '../support/folder'
import { drawn, largestDifference, meanDifference, noise, pictureOf } from '../support/images'

const ramp = drawn(48, 32, (x, y) => [x / 47, y / 31, 0.3])
const rampFile = () => sharp(pictureOf(ramp).samples, { raw: { width: 48, height: 32, channels: 3 } })
const p3 = (await sharp(await rampFile().withIccProfile('p3').png().toBuffer()).metadata()).icc

async function read(pipeline, observer) {
  const path = temporaryFolder()('picture')
  await pipeline.toFile(path)
  return readPicture(path, observer)
}

async function roundTrip(picture, name, keepLocation) {
  const path = temporaryFolder()(name)
  await writePicture(path, picture, keepLocation)
  return readPicture(path)
}

test('PNG and TIFF return every sample, of any depth, alpha and profile', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('a.png', 'a.tif'),
      fc.constantFrom(Uint8Array, Uint16Array),
      fc.constantFrom(3, 4),
      fc.constantFrom(undefined, p3),
      fc.integer({ min: 1, max: 9 }),
      async (name, Samples, channels, profile, width) => {
        const samples = Samples.from(noise(width * 5 * channels), (value) => Math.abs(value) * 65535)
        const back = await roundTrip({ width, height: 5, channels, samples, profile }, name)
        expect(back.samples).toEqual(samples)
        expect(back.profile).toEqual(profile)
      },
    ),
  ))

describe.each(['a.jpg', 'a.png', 'a.tif', 'a.webp', 'a.avif'])('%s', (name) => {
  const fields = {
    Copyright: '© Ünïcode <&> (studio)',
    Artist: 'A. Painter',
    DateTimeOriginal: '2020:02:29 13:14:15',
    OffsetTimeOriginal: '+01:00',
    FNumber: '28/10',
  }
  const picture = {
    ...pictureOf(ramp),
    profile: p3,
    density: 300,
    metadata: { fields, position: { latitude: -33.8568, longitude: 151.2153 } },
  }

  test('keeps colours, profile, capture time and copyright, and drops the position', async () => {
    const back = await roundTrip(picture, name)
    expect(meanDifference(back.samples, picture.samples)).toBeLessThan(2)
    expect(back.profile).toEqual(p3)
    expect(back.metadata.fields).toMatchObject(fields)
    expect(back.metadata.position).toBeUndefined()
  })

  test('keeps the print resolution', async () => expect((await roundTrip(picture, name)).density).toBe(300))

  test('keeps the position when asked', async () => {
    const { position } = (await roundTrip(picture, name, true)).metadata
    expect(position).toEqual({ latitude: expect.closeTo(-33.8568, 5), longitude: expect.closeTo(151.2153, 5) })
  })
})

describe('as users save it, a picture reads the same', () => {
  test.each([
    ['in Display P3', () => rampFile().withIccProfile('p3').png(), 0.004],
    ['in CMYK', () => rampFile().withIccProfile('cmyk').tiff({ compression: 'none' }), 0.06],
    ['with a palette', () => rampFile().png({ palette: true }), 0.02],
    ['in 16 bits', () => rampFile().toColourspace('rgb16').png(), 0.004],
    ['on its side', () => rampFile().rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 100 }), 0.01],
  ])('%s', async (_, file, tolerance) => {
    const picture = await read(file())
    expect([picture.width, picture.height]).toEqual([48, 32])
    expect(meanDifference(toImage(picture).data, ramp.data)).toBeLessThan(tolerance)
  })
})

test('grey with alpha becomes RGBA', async () => {
  const { channels, samples } = await read(
    sharp(Uint8Array.of(90, 200), { raw: { width: 1, height: 1, channels: 2 } })
      .toColourspace('b-w')
      .png(),
  )
  expect([channels, ...samples]).toEqual([4, 90, 90, 90, 200])
})

test('colours outside sRGB pass through the working space unharmed', async () => {
  const samples = Uint8Array.of(255, 0, 0, 0, 255, 0, 10, 200, 250)
  const picture = await roundTrip({ width: 3, height: 1, channels: 3, samples, profile: p3 }, 'a.png')
  const row = new Float32Array(9)
  readRow(picture, 0, row)
  expect(largestDifference(row.subarray(0, 3), [1.093, -0.227, -0.15])).toBeLessThan(0.01)
  writeRow(picture, 0, row)
  expect(largestDifference(picture.samples, samples)).toBe(0)
})

test("a mask's profile is ignored", async () => {
  const path = temporaryFolder()('mask.png')
  await writePicture(path, { width: 1, height: 1, channels: 3, samples: Uint8Array.of(128, 0, 255), profile: p3 })
  expect(Array.from((await readMask(path)).samples)).toEqual([128, 0, 255])
})

test('a damaged profile is passed over or read, and never throws', () =>
  fc.assert(
    fc.property(fc.nat(p3.length - 1), fc.nat(255), fc.nat(p3.length), (at, byte, length) => {
      const damaged = Buffer.from(p3).fill(byte, at, at + 1)
      for (const profile of [damaged, damaged.subarray(0, length)])
        expect(spaceOf(profile)?.toXyz.every(Number.isFinite) ?? true).toBe(true)
    }),
    { numRuns: 400 },
  ))

describe('refusals name the file and the cause', () => {
  const half = async (pipeline) =>
    await pipeline.toBuffer({ resolveWithObject: true }).then(({ data }) => data.subarray(0, data.length * 0.7))
  const asCanon = async () => (await rampFile().tiff({ compression: 'none' }).toBuffer()).fill('CR\x02', 8, 11)
  const huge = async () => {
    const bytes = await rampFile().jpeg().toBuffer()
    return bytes.fill(0xf0, bytes.indexOf('ffc0', 0, 'hex') + 5, bytes.indexOf('ffc0', 0, 'hex') + 9)
  }
  test.each([
    ['empty.png', () => '', /empty/],
    ['text.jpg', () => 'not a picture', /not a JPEG/],
    ['drawing.png', () => '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>', /not a JPEG/],
    ...['jpeg', 'png', 'webp', 'avif', 'tiff'].map((format) => [
      `cut.${format}`,
      () => half(rampFile().toFormat(format)),
      /damaged/,
    ]),
    ['huge.jpg', huge, /limit of 250 megapixels/],
    ['photo.NEF', () => rampFile().tiff().toBuffer(), /camera RAW/],
    ['renamed.tif', asCanon, /camera RAW/],
  ])('%s', async (name, contents, cause) => {
    const path = temporaryFolder()(name)
    writeFileSync(path, await contents())
    const error = await readPicture(path).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toContain(name)
    expect(error.message).toMatch(cause)
  })
})

test("an iPhone's HEIC keeps its profile and capture time", async (context) => {
  const path = '../shared/data/formats/iphone-12mp-display-p3.heic'
  if (!existsSync(path)) console.warn(`Skipped: needs ${path}`)
  context.skip(!existsSync(path))
  const picture = await readPicture(path)
  expect([picture.width * picture.height, picture.channels, Boolean(picture.space)]).toEqual([4032 * 3024, 3, true])
  expect(picture.metadata.fields.DateTimeOriginal).toBe('2022:02:16 12:55:41')

  const cut = temporaryFolder()('cut.heic')
  writeFileSync(cut, readFileSync(path).subarray(0, 1_000_000))
  await expect(readPicture(cut).then(() => 'read')).rejects.toThrow(/cut.heic.*damaged/)
})
