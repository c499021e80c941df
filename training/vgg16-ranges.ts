/**
 * Measures the range of each VGG-16 channel, which fixes its step in 8 bits.
 *
 *     npx tsx training/vgg16-ranges.ts PICTURE...
 */
import { writeFile } from 'node:fs/promises'
import { scaled, longSide } from '../src/engine/imaging/image'
import { toImage } from '../src/engine/media/picture'
import { resizePicture } from '../src/engine/media/pipeline'
import { readPicture } from '../src/engine/media/read-picture'
import { floatLayers } from '../src/engine/nn/convnet'
import { ANY, input, integers, node } from '../src/engine/nn/graph'
import { openSession } from '../src/engine/nn/session'
import { channelsOf, LAYERS, vgg16 } from '../src/engine/style/vgg'

/** Room for pictures bolder than those measured. */
const MARGIN = 1.15
/** A channel that these pictures hardly excite still gets this share of its layer's median range. */
const FLOOR = 0.4

const features = await vgg16(input('image', [1, ANY, ANY, 3]), LAYERS, floatLayers)
const maxima = LAYERS.map(
  (layer) => [layer, node('ReduceMax', [features[layer], integers([0])], { shape: [1, ANY] })] as const,
)
const session = await openSession(Object.fromEntries(maxima))

const largest = LAYERS.map((layer) => Array<number>(channelsOf(layer)).fill(0))
for (const path of process.argv.slice(2)) {
  const picture = await readPicture(path)
  for (const side of [128, 256, 512]) {
    const { data, width, height } = toImage(await resizePicture(picture, scaled(picture, side / longSide(picture), 16)))
    // Turning the hues covers colours that the pictures lack.
    for (const turn of [0, 1, 2]) {
      const turned = data.map((_, at) => data[at - (at % 3) + ((at + turn) % 3)])
      const found = await session.run({ image: { data: turned, shape: [1, height, width, 3] } })
      LAYERS.forEach(
        (layer, depth) => (largest[depth] = largest[depth].map((value, c) => Math.max(value, found[layer].data[c]))),
      )
    }
  }
}

const lines = largest.map((values, depth) => {
  const median = values.toSorted((a, b) => a - b)[values.length / 2]
  const ranges = values.map((value) => Number((MARGIN * Math.max(value, FLOOR * median)).toPrecision(2)))
  return `  "${LAYERS[depth]}": ${JSON.stringify(ranges)}`
})
await writeFile(new URL('../resources/models/vgg16-ranges.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`)
