/** All that selecting needs of a picture, whatever is then selected. */
import type { Observer } from '../../shared/job'
import { REGION_SIDE } from '../imaging/coverage'
import { conductionOf, type Conduction } from '../imaging/global-smoother'
import { scaled, withinSide, type Image } from '../imaging/image'
import { upsamplingFor, type Upsampling } from '../imaging/joint-bilateral'
import { resize } from '../imaging/resample'
import { overGround } from '../media/picture'
import type { Scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { CELL, describeImage, gridFor, type Description } from '../style/dino'

export interface Survey {
  description: Description
  /** The picture at the size of the masks that are made. */
  sharp: Image
  /** A small copy on which borders are found, the way to it from the cells, and its edges. */
  guide: Image
  upsampling: Upsampling
  conduction: Conduction
}

/** A step of this much in RGB, from one pixel of the guide to the next, begins to be an edge. */
const EDGE = 0.012

export async function survey(picture: Scalable, runtime: Runtime, observer?: Observer): Promise<Survey> {
  const grid = gridFor(picture)
  const [seen, sharp] = await Promise.all(
    [scaled(grid, CELL), withinSide(picture, REGION_SIDE)].map(async (size) => overGround(await picture.at(size))),
  )
  const guide = resize(seen, scaled(grid, CELL / 2), 'linear')
  const description = await describeImage(seen, runtime, observer)
  return { description, sharp, guide, upsampling: upsamplingFor(grid, guide), conduction: conductionOf(guide, EDGE) }
}
