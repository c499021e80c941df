/**
 * Trains the warp network on made warps of the built-in sample pictures, and of the photos and paintings in a folder.
 *
 *     npx tsx training/warp.ts [FOLDER]
 */
import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { withinSide, type Image } from '../src/engine/imaging/image'
import { uniform } from '../src/engine/imaging/random'
import { toImage } from '../src/engine/media/picture'
import { resizePicture } from '../src/engine/media/pipeline'
import { readPicture } from '../src/engine/media/read-picture'
import { Runtime } from '../src/engine/nn/runtime'
import { makeExamples } from './warp/examples'
import { learn } from './warp/learn'

const SEED = 2021
const [PICTURES, HELD_OUT, STEPS] = [36, 3, 8000]

async function picturesIn(folder: string, wanted: RegExp): Promise<Image[]> {
  const names = (await readdir(folder)).filter((name) => wanted.test(name)).sort()
  const pictures = await Promise.all(names.map((name) => readPicture(join(folder, name))))
  return Promise.all(pictures.map(async (picture) => toImage(await resizePicture(picture, withinSide(picture, 720)))))
}

const [folder] = process.argv.slice(2)
const sources = [
  ...(await picturesIn(fileURLToPath(new URL('../resources/samples', import.meta.url)), /\.jpg$/)),
  ...(folder ? await picturesIn(folder, /^(photo|painting).*\.(jpg|png)$/) : []),
]
const random = uniform(SEED)
const runtime = new Runtime('cpu')
const examples = await makeExamples(sources, PICTURES, random, runtime)
const heldOut = await makeExamples(sources, HELD_OUT, random, runtime)
const share = examples.filter(({ truth }) => truth).length / examples.length
console.error(`${sources.length} sources, ${examples.length} examples, ${share.toFixed(2)} of them true`)

const weights = await learn({ examples, heldOut }, STEPS, random, (step, { judging, placing }) =>
  console.error(`step ${step}: held-out judging ${judging.toFixed(3)}, placing ${placing.toFixed(3)}`),
)
const lines = Object.entries(weights).map(
  ([name, values]) => `  "${name}": ${JSON.stringify(Array.from(values, (value) => Number(value.toFixed(4))))}`,
)
await writeFile(new URL('../resources/models/warp.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`)
