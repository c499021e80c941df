/** Learning and using looks: their time and memory, and how near a photographic one comes to `recolour`. */
import { join } from 'node:path'
import { scaled, withLongSide } from '../src/engine/imaging/image'
import { uniform } from '../src/engine/imaging/random'
import { toImage } from '../src/engine/media/picture'
import { resizePicture } from '../src/engine/media/pipeline'
import { readPicture } from '../src/engine/media/read-picture'
import { writePicture } from '../src/engine/media/write-picture'
import { timeCommand } from './command'
import { variantsOf, type Inputs } from './inputs'
import { timeWeightGradients } from './weight-gradient'

const [LEARNT_FROM, UNSEEN, BATCH] = [5, 4, 24]
const MOST_COLOUR_RATIO = 1.5

/** Stands in for a shoot: other framings of the photo's scene, each at its own exposure. */
async function shoot(inputs: Inputs): Promise<string[]> {
  const [scene, random, paths] = [await readPicture(await inputs.photo(1400)), uniform(1), [] as string[]]
  const frame = withLongSide(scene, 700)
  for (let index = 0; index < LEARNT_FROM + UNSEEN; index++) {
    const [size, exposure] = [scaled(frame, 1.2 + 0.8 * random()), 0.7 + 0.3 * random()]
    const [left, top] = [size.width - frame.width, size.height - frame.height].map((room) =>
      Math.floor(room * random()),
    )
    const shot = await resizePicture(scene, size, { left, top, ...frame })
    paths.push(join(inputs.folder, `shot-${index}.png`))
    await writePicture(paths[index], { ...shot, samples: shot.samples.map((level) => level * exposure) })
  }
  return paths
}

/** The sliced Wasserstein distance between two pictures' colours, of 255. */
async function colourDistance(paths: readonly [string, string]): Promise<number> {
  const [random, directions, quantiles] = [uniform(0), 32, 200]
  const images = await Promise.all(paths.map(async (path) => toImage(await readPicture(path))))
  let sum = 0
  for (let direction = 0; direction < directions; direction++) {
    const [z, angle] = [2 * random() - 1, 2 * Math.PI * random()]
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => part * Math.sqrt(1 - z * z))
    const [ours, theirs] = images.map(({ data }) =>
      new Float32Array(data.length / 21)
        .map((_, at) => x * data[21 * at] + y * data[21 * at + 1] + z * data[21 * at + 2])
        .sort(),
    )
    for (let level = 0.5 / quantiles; level < 1; level += 1 / quantiles)
      sum += Math.abs(ours[Math.floor(level * ours.length)] - theirs[Math.floor(level * theirs.length)])
  }
  return (255 * sum) / (directions * quantiles)
}

/** Runs a command and prints its line of the table. */
type Timer = (name: string, seconds: number, args: string[]) => Promise<void>

async function photographic(inputs: Inputs, shots: string[], device: string, time: Timer): Promise<boolean> {
  const [{ folder, reference }, look] = [inputs, join(inputs.folder, 'photographic.look')]
  const result = join(folder, 'result.png')
  await time('learn --photo', 60, [
    'learn',
    ...shots.slice(0, LEARNT_FROM),
    '--photo',
    '--style',
    reference,
    '-o',
    look,
  ])
  await time('recolour --look, 24 MP', 2, [
    'recolour',
    await inputs.photo(6000),
    '--look',
    look,
    '-o',
    join(folder, 'result.jpg'),
  ])

  const distances: number[] = []
  for (const way of [
    ['--look', look],
    ['--style', reference],
    ['--style', reference, '--quality', 'draft'],
  ]) {
    let sum = 0
    for (const shot of shots.slice(LEARNT_FROM)) {
      await timeCommand(['recolour', shot, ...way, '-o', result, '--device', device])
      sum += await colourDistance([result, reference])
    }
    distances.push(sum / UNSEEN)
  }
  const [ours, recoloured, draft] = distances
  const within = ours <= MOST_COLOUR_RATIO * recoloured
  console.log(
    `\nColour distance on ${UNSEEN} unseen shots: the look ${ours.toFixed(2)}, recolour ${recoloured.toFixed(2)}, its draft ${draft.toFixed(2)}.`,
    `${(ours / recoloured).toFixed(2)} times is ${within ? 'within' : 'OVER'} ${MOST_COLOUR_RATIO}.`,
  )
  return within
}

async function painting(inputs: Inputs, shots: string[], time: Timer): Promise<void> {
  const [{ folder, art }, look] = [inputs, join(inputs.folder, 'painting.look')]
  await time('learn', 300, ['learn', ...shots, '--style', art, '-o', look])
  for (const [side, seconds] of [
    [512, 1],
    [6000, 10],
  ])
    await time(`paint --look, ${side} px`, seconds, [
      'paint',
      await inputs.photo(side),
      '--look',
      look,
      '-o',
      join(folder, 'result.jpg'),
    ])
  const batch = await variantsOf(await inputs.photo(1280), folder, BATCH)
  await time(`paint --look, ${BATCH} of 1280 px`, 8, ['paint', ...batch, '--look', look, '-o', join(folder, 'batch/')])
}

const MEGABYTES = 2000

/** Prints tables. Returns whether everything was within its budget. */
export async function benchLooks(inputs: Inputs, device: string, wanted: (part: string) => boolean): Promise<boolean> {
  const passes: boolean[] = []
  const time: Timer = async (name, seconds, args) => {
    const cost = await timeCommand([...args, '--device', device])
    const within = cost.seconds <= seconds && cost.megabytes <= MEGABYTES
    console.log(
      `| ${name} | ${cost.seconds.toFixed(1)} | ${cost.megabytes.toFixed(0)} | ${within ? 'within' : 'OVER'} ${seconds} s, ${MEGABYTES} MB |`,
    )
    passes.push(within)
  }
  const heading = `\n| On ${device} | Seconds | Peak MB | Budget |\n| --- | --- | --- | --- |`
  const part = (name: string): boolean => wanted('looks') || wanted(name)
  if (part('painting-looks')) {
    console.log(heading)
    await painting(inputs, await shoot(inputs), time)
  }
  if (part('photographic-looks')) {
    console.log(heading)
    passes.push(await photographic(inputs, await shoot(inputs), device, time))
  }
  if (part('weight-gradient')) passes.push(await timeWeightGradients())
  return passes.every(Boolean)
}
