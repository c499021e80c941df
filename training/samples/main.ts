/** Rewrites the built-in sample pictures: `npx tsx training/samples/main.ts [name...]`. */
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'
import type { Image } from '../../src/engine/imaging/image'
import { writeMesh } from '../../src/engine/media/mesh-files'
import { writeMap } from '../../src/engine/media/write-map'
import { ink } from './ink'
import { dabs, swirls } from './oils'
import { photograph } from './photograph'
import { scales, scallop } from './reliefs'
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

const pathOf = (file: string): string => fileURLToPath(new URL(`../../resources/samples/${file}`, import.meta.url))
const isWanted = (name: string): boolean => process.argv.length <= 2 || process.argv.includes(name)

if (isWanted('scallop')) await writeMesh(pathOf('scallop.glb'), scallop())
if (isWanted('scales')) await writeMap(pathOf('scales.png'), scales(400))
for (const name of Object.keys(PICTURES).filter(isWanted)) {
  const { width, height, data } = PICTURES[name]()
  await sharp(
    Uint8ClampedArray.from(data, (value) => 255 * value),
    { raw: { width, height, channels: 3 } },
  )
    .jpeg({ quality: 80, mozjpeg: true })
    .toFile(pathOf(`${name}.jpg`))
}
