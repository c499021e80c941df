/** What a picture is of, as against its background. Raw attention marks only spots, so it is spread to all like cells. */
import type { Observer } from '../../shared/job'
import { areaOf, clamp, mapValues, type Image } from '../imaging/image'
import { ANY, input, node } from '../nn/graph'
import { div, matmul, transpose } from '../nn/ops'
import type { Program, Runtime } from '../nn/runtime'
import type { Description } from './dino'

const TEMPERATURE = 0.1
/** A few cells of background take far more attention than anything else. */
const CLIPPED_AT = 0.9
const RAMP = { from: 0.25, to: 0.6 }

const SPREAD: Program<'spread'> = {
  key: 'spread attention',
  build() {
    const features = input('features', [ANY, ANY])
    const shares = node('Softmax', [div(matmul(features, transpose(features)), TEMPERATURE)])
    return Promise.resolve({ spread: matmul(shares, input('attention', [ANY, 1])) })
  },
}

function median3x3(image: Image): Image {
  const { width, height, data } = image
  const around = new Float32Array(9)
  return mapValues(image, (_, at) => {
    for (let index = 0; index < 9; index++) {
      const x = clamp((at % width) + (index % 3) - 1, 0, width - 1)
      const y = clamp(Math.floor(at / width) + Math.floor(index / 3) - 1, 0, height - 1)
      around[index] = data[y * width + x]
    }
    return around.sort()[4]
  })
}

/** For each cell, from 0 on the background to 1 on the subject. */
export async function saliencyOf(description: Description, runtime: Runtime, observer?: Observer): Promise<Image> {
  const { attention, blocks } = description
  const cells = areaOf(description)
  const ceiling = attention.data.toSorted()[Math.floor(CLIPPED_AT * (cells - 1))]
  const { spread } = await runtime.run(
    SPREAD,
    {
      features: { data: blocks[1].data, shape: [cells, blocks[1].channels] },
      attention: { data: attention.data.map((value) => Math.min(1, value / ceiling)), shape: [cells, 1] },
    },
    observer,
  )
  const smooth = median3x3({ ...attention, data: spread.data })
  return mapValues(smooth, (value) => clamp((value - RAMP.from) / (RAMP.to - RAMP.from), 0, 1))
}
