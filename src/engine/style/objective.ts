/** From a program that measures a loss to the function that a descent minimises. */
import type { Observer } from '../../shared/job'
import type { Image } from '../imaging/image'
import type { Objective } from '../nn/lbfgs'
import type { Program, Runtime } from '../nn/runtime'
import type { Feeds } from '../nn/session'
import { imageValues } from './statistics'

/** What runs a job's programs, and who is told of it. */
export interface Engine {
  runtime: Runtime
  observer: Observer
}

/** The loss as a function of the pixels alone, which are fed as `image` in the layout of `like`. */
export function pixelObjective(
  program: Program<'loss' | 'gradient'>,
  feeds: Feeds,
  like: Image,
  { runtime, observer }: Engine,
  onOtherOutputs?: (outputs: Feeds) => void,
): Objective {
  return async (data) => {
    const image = imageValues({ ...like, data })
    const { loss, gradient, ...others } = await runtime.run(program, { ...feeds, image }, observer)
    onOtherOutputs?.(others)
    return { loss: loss.data[0], gradient: gradient.data }
  }
}
