/** The thesis's optimisation of each frame (Wang 2020, 5.1.4): coherent with the frames before, and as sharp as it was stylised. */
import { add, areaOf, crop, extend, frameOf, mapValues, paste, subtract, type Image } from '../imaging/image'
import { gradients } from '../nn/gradient'
import { minimise } from '../nn/lbfgs'
import { mul } from '../nn/ops'
import { countOf } from '../nn/plumbing'
import { toFloat } from '../nn/quantised'
import type { Program } from '../nn/runtime'
import { MOST_PIXELS, paddedSize } from '../paint/canvas'
import { weightOf } from '../paint/level-loss'
import { TEXTURE_LAYERS } from '../paint/recipes'
import { textureTargets } from '../paint/texture'
import { spans } from '../paint/tiles'
import { meanSquared, targetFor, total } from '../style/losses'
import { pixelObjective, type Engine } from '../style/objective'
import { imageInput, imageValues, momentsAt, tapsOf, textureTerm } from '../style/statistics'
import { vgg16 } from '../style/vgg'
import { carry } from './carry'
import { motionBetween, type Glance, type Motion } from './motion'

const TAPS = tapsOf(TEXTURE_LAYERS.slice(0, 3))
const COHERENT_LAYER = 'relu3_2'
const WEIGHTS = { colours: 40, features: 0.02 }
/** The frames before have this share in what a frame is held to. The rest is the frame as it came, so nothing drifts. */
const MEMORY = 0.6
/** After this many frames, little is left of where a run began. */
export const WARM_UP = 4
const DESCENT = { steps: 6, firstStep: 0.003 }
/** A frame takes this share of its descent. What is true in it adds up over the frames, and what is noise does not. */
const RELAXATION = 0.4
const MARGIN = 16

const FEATURES: Program<'features'> = {
  key: 'coherent features',
  build: async (backbone, observer) => ({
    features: toFloat((await vgg16(imageInput(), [COHERENT_LAYER], backbone, observer))[COHERENT_LAYER]),
  }),
}

const LOSS: Program<'loss' | 'gradient'> = {
  key: 'polish',
  async build(backbone, observer) {
    const image = imageInput()
    const features = await vgg16(image, [COHERENT_LAYER], backbone, observer)
    const sharpness = TAPS.map((tap) => mul(textureTerm(tap, momentsAt(features, tap)), weightOf(tap)))
    const held = toFloat(features[COHERENT_LAYER])
    const coherence = [
      mul(meanSquared(image, targetFor('colours', image)), WEIGHTS.colours),
      mul(meanSquared(held, targetFor('features', held)), WEIGHTS.features),
    ]
    const loss = mul(total([...sharpness, ...coherence]), countOf(image, [0, 1, 2]))
    return { loss, gradient: gradients(loss, [image])[0] }
  },
}

async function polishBand(coherent: Image, stylised: Image, engine: Engine): Promise<Image> {
  const [start, model] = [coherent, stylised].map((image) => extend(image, paddedSize(image)))
  const feeds = {
    ...(await textureTargets([{ image: model }], [1], TAPS, engine)),
    ...(await engine.runtime.run(FEATURES, { image: imageValues(start) }, engine.observer)),
    colours: imageValues(start),
  }
  const data = await minimise(pixelObjective(LOSS, feeds, start, engine), start.data, DESCENT)
  return crop(add(start, subtract({ ...start, data }, start), RELAXATION), frameOf(coherent))
}

/** In bands, each of which fits one pass of the network. */
async function polish(coherent: Image, stylised: Image, engine: Engine): Promise<Image> {
  const [{ width, height }, result] = [coherent, structuredClone(coherent)]
  for (const { start, end } of spans(height, (height * MOST_PIXELS) / 1.6 / areaOf(coherent))) {
    const top = Math.max(0, start - MARGIN)
    const area = { left: 0, top, width, height: Math.min(height, end + MARGIN) - top }
    const band = await polishBand(crop(coherent, area), crop(stylised, area), engine)
    paste(result, crop(band, { ...area, top: start - top, height: end - start }), 0, start)
  }
  return result
}

/** The multi-frame mask: what can be traced to both of the frames before, by the lesser trust. */
function traced(now: Glance, [last, earlier = last]: readonly Glance[]): Motion {
  const { flow, trust } = motionBetween(now, last)
  const { data } = earlier === last ? trust : motionBetween(now, earlier).trust
  return { flow, trust: mapValues(trust, (value, pixel) => MEMORY * Math.min(value, data[pixel])) }
}

/** Takes a glance at each frame in turn, its steadied picture, and the picture whose sharpness that is to have. */
export function polisher(engine: Engine): (now: Glance, steady: Image, stylised: Image) => Promise<Image> {
  let [glances, last] = [[] as Glance[], undefined as Image | undefined]
  return async (now, steady, stylised) => {
    const coherent = last ? carry(last, traced(now, glances), structuredClone(steady)) : steady
    glances = [now, ...glances.slice(0, 1)]
    return (last = await polish(coherent, stylised, engine))
  }
}
