/** Each way of painting a clip, against painting each of its frames alone. */
import { join } from 'node:path'
import { indexClip } from '../src/engine/media/clip'
import { Runtime } from '../src/engine/nn/runtime'
import type { DeviceName } from '../src/shared/parameters'
import { timeCommand } from './command'
import type { Inputs } from './inputs'
import { zoomInto } from './video'
import { flickersOf, foundLinks, imagesOf, meanOf, sharpnessOf, styleDistances, trueLinks } from './video-measures'

const [FRAMES, SIDE] = [21, 432]
/** Judged by true flow, clips are those of large motion, of which less is asked. */
const LEAST_CUT = { found: 0.5, true: 0.35 }

/** Prints a table. Returns whether every way cut the flicker by enough. `given` is a clip or a folder of frames. */
export async function benchSteadiness(inputs: Inputs, device: string, given?: string): Promise<boolean> {
  const path = given ?? (await zoomInto(inputs, '432x244', FRAMES))
  const clip = await indexClip(path, { rate: 24, most: FRAMES })
  const [truth, engine] = [await trueLinks(clip), { runtime: new Runtime(device as DeviceName), observer: {} }]
  const common = [
    '--frames',
    `0-${clip.times.length - 1}`,
    '--device',
    device,
    ...(truth.length > 0 ? [] : ['--size', `${SIDE}`]),
  ]
  const folderOf = (name: string): string => join(inputs.folder, `${name}/`)
  const render = async (
    name: string,
    flags: string[],
  ): Promise<{ frames: Awaited<ReturnType<typeof imagesOf>>; seconds: number }> => {
    const { seconds } = await timeCommand(['video', path, ...flags, ...common, '-o', folderOf(name)])
    return { frames: await imagesOf(await indexClip(folderOf(name), { rate: 24 })), seconds }
  }
  const links =
    truth.length > 0 ? truth : foundLinks((await render('source', ['--stylized', path, '--no-stabilize'])).frames)
  const [style, stylized, fine] = [
    ['--style', inputs.art],
    ['--stylized', folderOf('Each frame alone')],
    ['--quality', 'fine'],
  ]
  const ways = {
    'Each frame alone': [...style, '--no-stabilize'],
    'Those, by --stylized': stylized,
    'Those, at fine': [...stylized, ...fine],
    '--style': style,
    '--style at fine': [...style, ...fine],
  }

  console.log(
    `\n| By ${truth.length > 0 ? 'true' : 'found'} flow | Flicker | Cut | Worst frame | Sharpness | Style distance | Seconds a frame |`,
  )
  console.log('| --- | --- | --- | --- | --- | --- | --- |')
  let [alone, allWithin] = [undefined as number[] | undefined, true]
  for (const [name, flags] of Object.entries(ways)) {
    const { frames, seconds } = await render(name, flags)
    const [flickers, sharpness] = [flickersOf(frames, links), frames.map(sharpnessOf)]
    const distances = await styleDistances(
      frames.filter((_, index) => index % 4 === 0),
      inputs.art,
      engine,
    )
    const means = [flickers, sharpness, distances].map(meanOf)
    const [cut, sharp, distance] = means.map((mean, place) => mean / (alone ?? means)[place])
    allWithin &&= !alone || 1 - cut >= LEAST_CUT[truth.length > 0 ? 'true' : 'found']
    const range = [Math.min, Math.max].map((end) => (end(...sharpness) / (alone ?? means)[1]).toFixed(2)).join('-')
    const cells = [
      means[0].toFixed(4),
      `${(100 * (1 - cut)).toFixed(0)}%`,
      Math.max(...flickers).toFixed(4),
      `${sharp.toFixed(2)} (${range})`,
      distance.toFixed(2),
      (seconds / frames.length).toFixed(2),
    ]
    console.log(`| ${name} | ${cells.join(' | ')} |`)
    alone ??= means
  }
  return allWithin
}
