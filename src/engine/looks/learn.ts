/** Learns a look from an exemplar and a few photos (Wang 2020, chapter 4). */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { LOOK_LIMITS } from '../../shared/looks'
import type { Quality } from '../../shared/parameters'
import { withinArea, withLongSide } from '../imaging/image'
import { uniform } from '../imaging/random'
import { checkpoint } from '../media/cancellation'
import { asSaved, checkTitles, type Look } from '../media/look'
import { encodeThumbnail, readThumbnailScene } from '../media/look-files'
import { toImage, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { initialWeights } from '../nn/unet'
import { preparePalette } from '../paint/palette'
import { pacer } from '../style/pace'
import { applyLook } from './apply'
import type { Course, Material } from './course'
import { PAINTING } from './painting-course'
import { PHOTOGRAPHIC } from './photographic-course'
import type { Pupil } from './step'
import { analysed, coloursOf } from './wash'

/** All that is needed to go on after a round, to the same end as if there had been no break. */
export interface Checkpoint {
  rounds: number
  pupils: Pupil[]
}

export interface Learning extends Pick<Look, 'name' | 'credit' | 'photographic'> {
  photos: readonly Picture[]
  exemplar: Picture
  quality: Quality
  seed: number
  /** Asked between steps. Once it says so, the look is made from what has been learnt. */
  enough?: () => boolean
  /** From an earlier run with the same pictures and settings. */
  resume?: Checkpoint
  /** Called after each round. */
  save?: (checkpoint: Checkpoint) => Promise<void>
}

/** Photos are studied with at most this many pixels. */
export const STUDIED_PIXELS = 1_200_000
const PREVIEW_SIDE = 512
const THUMBNAIL_SIDE = 320
const WARM_UP = 10

export function checkPhotoCount(count: number): void {
  if (count < 1 || count > LOOK_LIMITS.photos)
    throw new InputError(`A look learns from 1 to ${LOOK_LIMITS.photos} photos, not ${count}. About eight are enough.`)
}

export const studyCopy = (photo: Picture): Promise<Picture> => resizePicture(photo, withinArea(photo, STUDIED_PIXELS))

export const courseFor = (photographic: boolean): Course => (photographic ? PHOTOGRAPHIC : PAINTING)

function newPupils({ stages }: Course, seed: number): Pupil[] {
  const random = uniform(seed)
  return stages.map((stage) => {
    const weights = initialWeights(stage.widths, random)
    return { ...stage, weights, momentum: weights.map(({ length }) => new Float32Array(length)) }
  })
}

async function gather(learning: Learning, runtime: Runtime, observer: Observer): Promise<Material> {
  const photos = await Promise.all(learning.photos.map(studyCopy))
  const given = { ...(await analysed(learning.exemplar)), picture: learning.exemplar, weight: 1 }
  // A flat exemplar has a stand-in for painting, but is a reference like any other.
  const [exemplar] = learning.photographic
    ? [given]
    : (await preparePalette(await analysed(photos[0]), [given], 0, observer)).exemplars
  return { photos, exemplar, colours: coloursOf(exemplar), runtime, observer }
}

export async function learnLook(learning: Learning, runtime: Runtime, observer: Observer = {}): Promise<Look> {
  const { name, credit, photographic, seed, enough = () => false } = learning
  checkTitles(learning)
  checkPhotoCount(learning.photos.length)
  const course = courseFor(photographic)
  const material = await gather(learning, runtime, observer)
  const { rounds: first, pupils: given } = learning.resume ?? { rounds: 0, pupils: newPupils(course, seed) }
  const pupils = given.map((pupil) => ({ ...pupil }))
  const rounds = course.rounds[learning.quality]
  const lookOf = (stages: Look['stages']): Look => ({
    name,
    credit,
    photographic,
    colours: material.colours,
    thumbnail: new Uint8Array(),
    stages,
  })
  const sample = (photo: Picture, look: Look, side: number): Promise<Picture> =>
    applyLook(photo, look, { size: withLongSide(photo, side) }, runtime, { signal: observer.signal })

  const beginRound = await course.prepare(material)
  const total = rounds * course.steps
  // The pace is taken over half a round at least, as a round begins with work that its steps share.
  const reached = pacer('Learning', total, course.steps / 2, observer)
  for (let round = first; round < rounds && !enough(); round++) {
    const step = await beginRound(pupils, uniform(Math.imul(seed, 4099) + round + 1))
    let done = round * course.steps
    for (; done < (round + 1) * course.steps && !enough(); done++) {
      await step(course.rate * Math.min(1, (done + 1) / WARM_UP) * (1 - done / total))
      await checkpoint(observer)
      reached(done + 1)
    }
    if (done < (round + 1) * course.steps) break
    await learning.save?.({ rounds: round + 1, pupils: pupils.map((pupil) => ({ ...pupil })) })
    observer.preview?.(toImage(await sample(material.photos[0], lookOf(pupils), PREVIEW_SIDE)))
  }

  const look = lookOf(pupils.map(({ widths, detail, weights }) => asSaved({ widths, detail, weights })))
  return { ...look, thumbnail: await encodeThumbnail(await sample(await readThumbnailScene(), look, THUMBNAIL_SIDE)) }
}
