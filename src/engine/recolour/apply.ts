/** Applies a transform to every pixel of a picture, by the quickest route that its kind allows. */
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Observer } from '../../shared/job'
import { areaOf, wholeOf, type Cutout } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import { isDeep, readRow, writeRow, type Picture } from '../media/picture'
import { usableCores } from '../nn/threads'
import { byColours, colourTable } from './by-colours'
import { rowRecolourer, type Blend, type ColourTransform } from './transform'

export interface Task {
  picture: Picture
  /** The part of the photo that `picture` shows. */
  cutout: Cutout
  transform: ColourTransform
  blend: Blend
  /** Results by colour, if they depend on nothing else. */
  table?: Int32Array
  /** The next row that no thread has taken. */
  cursor: Int32Array
}

const BAND = 32
/** A thread takes about as long to start as this many pixels take to recolour. */
const PIXELS_PER_THREAD = 1_500_000
const MOST_THREADS = 8

function recolourerFor({ picture, cutout, transform, blend, table }: Task): (y: number) => void {
  const recolourRow = rowRecolourer(transform, cutout, blend)
  if (table) return byColours(picture, table, (colours) => recolourRow(colours, 0))
  const row = new Float32Array(3 * picture.width)
  return (y) => {
    readRow(picture, y, row)
    recolourRow(row, cutout.area.top + y)
    writeRow(picture, y, row)
  }
}

/** Takes bands of rows until none is left, yielding after each. */
export function* recolourBands(task: Task): Generator<number> {
  const [{ picture, cursor }, recolour] = [task, recolourerFor(task)]
  for (let top; (top = Atomics.add(cursor, 0, BAND)) < picture.height; yield top) {
    for (let y = top; y < Math.min(top + BAND, picture.height); y++) recolour(y)
  }
}

function shared(picture: Picture): Picture {
  const buffer = new SharedArrayBuffer(picture.samples.byteLength)
  const samples = isDeep(picture) ? new Uint16Array(buffer) : new Uint8Array(buffer)
  samples.set(picture.samples)
  return { ...picture, samples }
}

function suitsTable(picture: Picture, { regions, mattes, calm, fusion }: ColourTransform): boolean {
  const isLocal = Boolean(mattes ?? calm ?? fusion) || regions.some(({ grid }) => grid)
  return !isLocal && !isDeep(picture) && areaOf(picture) >= PIXELS_PER_THREAD
}

async function inThreads(
  { picture: source, ...rest }: Omit<Task, 'cursor' | 'table'>,
  observer: Observer,
): Promise<Picture> {
  const helpers = Math.min(usableCores(), MOST_THREADS, Math.floor(areaOf(source) / PIXELS_PER_THREAD)) - 1
  // They start up while the picture is being copied.
  const workers = Array.from(
    { length: helpers },
    () => new Worker(new URL(/* @vite-ignore */ './apply-worker.cjs', import.meta.url)),
  )
  const picture = helpers > 0 ? shared(source) : source
  const table = suitsTable(picture, rest.transform) ? colourTable(helpers > 0) : undefined
  const task: Task = { ...rest, picture, table, cursor: new Int32Array(new SharedArrayBuffer(4)) }
  for (const worker of workers) worker.postMessage(task)
  const finished = Promise.all(workers.map((worker) => once(worker, 'exit')))
  finished.catch(() => {})
  try {
    for (const top of recolourBands(task)) {
      await checkpoint(observer)
      observer.progress?.({ stage: 'Applying', done: top / picture.height })
    }
  } finally {
    Atomics.store(task.cursor, 0, picture.height)
  }
  await finished
  return picture
}

/** The result may reuse the samples of `picture`. */
export async function recolourPicture(
  picture: Picture,
  transform: ColourTransform,
  blend: Blend,
  observer: Observer = {},
  cutout = wholeOf(picture),
): Promise<Picture> {
  return blend.strength === 0 ? picture : inThreads({ picture, cutout, transform, blend }, observer)
}
