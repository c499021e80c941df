/** Rewrites the built-in sample pictures: `npx tsx training/samples/main.ts [name...]`. */
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'
import type { Image } from '../../src/engine/imaging/image'
import { ink } from './ink'
import { dabs, swirls } from './oils'
import { photograph } from './photograph'
import { DUSK, GOLDEN, LAKE, MOONLIGHT, PEAKS } from './views'

const PHOTO = { width: 1800, height: 1200 }
const REFERENCE = { width: 900, height: 600 }
const SKETCH = { width: 1000, height: 750 }

const PICTURES: Record<string, () => Image> = {
  lake: () => photograph(LAKE, PHOTO),
  peaks: () => photograph(PEAKS, PHOTO),
  dusk: () => photograph(DUSK, REFERENCE),
  golden: () => photograph(GOLDEN, REFERENCE),
  moonlight: () => photograph(MOONLIGHT, REFERENCE),
  swirls,
  dabs,
  ink: () => ink(photograph(LAKE, SKETCH)),
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  const { width, height, data } = PICTURES[name]()
  await sharp(
    Uint8ClampedArray.from(data, (value) => 255 * value),
    { raw: { width, height, channels: 3 } },
  )
    .jpeg({ quality: 80, mozjpeg: true })
    .toFile(fileURLToPath(new URL(`../../resources/samples/${name}.jpg`, import.meta.url)))
}
