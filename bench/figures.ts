/**
 * Draws the manual's picture of the painting controls, from generated scenes.
 *
 *     npx tsx bench/figures.ts
 */
import { fileURLToPath } from 'node:url'
import sharp, { type OverlayOptions } from 'sharp'
import { createImage, type Image } from '../src/engine/imaging/image'
import { snapToLabels } from '../src/engine/imaging/labels'
import { pictureOf, toImage } from '../src/engine/media/picture'
import { scalable } from '../src/engine/media/pipeline'
import { Runtime } from '../src/engine/nn/runtime'
import { paint, type Commission } from '../src/engine/paint/paint'
import type { Exemplar } from '../src/engine/paint/palette'
import { DUSK, landscape, NOON, strokes } from './scenes'

const size = { width: 384, height: 256 }
const CAPTION = 26

const scene = landscape(size, NOON, 4)
const sign = `<svg width="384" height="256"><circle cx="300" cy="56" r="24" fill="#fff6cf"/>
  <path d="M150 190l8-120h28l8 120z" fill="#f4f1e8"/><path d="M154 130l2-26h32l2 26zM151 176l2-22h38l2 22z" fill="#b8322a"/>
  <path d="M154 70h36v-5h-6v-16l-12-12-12 12v16h-6z" fill="#26303a"/><path d="M164 52h16v11h-16z" fill="#ffe27a"/>
  <path d="M169 82h6v10h-6zM169 136h6v10h-6zM167 178h10v12h-10z" fill="#26303a"/></svg>`
const raw = { ...size, channels: 3 } as const
const samples = await sharp(pictureOf(scene.image).samples, { raw })
  .composite([{ input: Buffer.from(sign) }])
  .removeAlpha()
  .raw()
  .toBuffer()
const photo = { ...raw, samples: new Uint8Array(samples) }

const exemplar = (image: Image, weight = 1): Exemplar => ({ image, picture: pictureOf(image), weight })
const warm = strokes({ width: 900, height: 600 }, [...Object.values(DUSK), [0.95, 0.8, 0.4], [0.7, 0.2, 0.2]], 1)
const cool = strokes(
  { width: 900, height: 600 },
  [
    [0.05, 0.15, 0.3],
    [0.1, 0.5, 0.55],
    [0.85, 0.93, 0.9],
  ],
  2,
)
const filled = (channels: number, value: (x: number, y: number) => number): Image => {
  const image = createImage(size, channels)
  return {
    ...image,
    data: image.data.map((_, at) =>
      value(Math.floor(at / channels) % size.width, Math.floor(at / channels / size.width)),
    ),
  }
}
const tower = filled(1, (x, y) => Math.max(0, Math.min(1, 5 - 4 * Math.hypot((x - 172) / 34, (y - 115) / 90))))
const regions = (upper: Image, lower: Image): Partial<Commission> => ({
  subject: { image: toImage(photo), mask: snapToLabels(scene.mask) },
  exemplars: [
    {
      ...exemplar({
        ...upper,
        data: upper.data.map((value, at) => (at < upper.data.length / 2 ? value : lower.data[at])),
      }),
      mask: snapToLabels(filled(3, (_, y) => Number(y >= 128))),
    },
  ],
})

const CELLS: [string, Partial<Commission> | Image][] = [
  ['photo', toImage(photo)],
  ['exemplar A', warm],
  ['exemplar B', cool],
  ['A, at the defaults', {}],
  ...[0.3, 0.65, 1.4, 2].map((strength): (typeof CELLS)[number] => [`--strength ${strength}`, { strength }]),
  ...[0.4, 2.5].map((brushSize): (typeof CELLS)[number] => [`--brush-size ${brushSize}`, { brushSize }]),
  ...[0.5, 1].map((photoColours): (typeof CELLS)[number] => [`--photo-colours ${photoColours}`, { photoColours }]),
  ...[1, 3].map((share): (typeof CELLS)[number] => [
    `A and B, weights ${4 - share} and ${share}`,
    { exemplars: [exemplar(warm, 4 - share), exemplar(cool, share)] },
  ]),
  ['--mask: sky from A, land from B', regions(warm, cool)],
  ['--protect the tower, --strength 2', { protect: tower, strength: 2 }],
]

const runtime = new Runtime()
const usual: Commission = {
  photo: scalable(photo),
  subject: { image: toImage(photo) },
  exemplars: [exemplar(warm)],
  size,
  strength: 1,
  brushSize: 1,
  photoColours: 0,
  quality: 'standard',
  seed: 0,
}
const overlays: OverlayOptions[] = []
for (const [index, [caption, cell]] of CELLS.entries()) {
  const { samples, width, height } = 'data' in cell ? pictureOf(cell) : await paint({ ...usual, ...cell }, runtime)
  const [left, top] = [(index % 4) * (size.width + 4), Math.floor(index / 4) * (size.height + CAPTION)]
  const input = await sharp(samples, { raw: { width, height, channels: 3 } })
    .resize(size)
    .png()
    .toBuffer()
  const text = `<svg width="384" height="${CAPTION}"><text x="4" y="17" font-family="sans-serif" font-size="15" fill="#ddd">${caption}</text></svg>`
  overlays.push({ input, left, top }, { input: Buffer.from(text), left, top: top + size.height })
}
await sharp({
  create: { width: 4 * size.width + 12, height: 4 * (size.height + CAPTION), channels: 3, background: '#222' },
})
  .composite(overlays)
  .jpeg({ quality: 82 })
  .toFile(fileURLToPath(new URL('../docs/paint-controls.jpg', import.meta.url)))
