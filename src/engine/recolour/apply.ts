/** Applies a transform to every pixel of a picture, by the quickest route that its kind allows. */
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Observer } from '../../shared/job'
import { areaOf, wholeOf, type Cutout } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import { isDeep, readRow, writeRow, type Picture } from '../media/picture'
import { usableCores } from '../nn/threads'
import { rowRecolourer, type Blend, type ColourTransform } from './transform'

export interface Task {
  picture: Picture
  /** The part of the photo that `picture` shows. */
  cutout: Cutout
  transform: ColourTransform
  blend: Blend
  /** The next row that no thread has taken. */
  cursor: Int32Array
}

const BAND = 32
/** A thread takes about as long to start as this many pixels take to recolour. */
const PIXELS_PER_THREAD = 1_500_000
const MOST_THREADS = 8

/** Takes bands of rows until none is left, yielding after each. */
export function* recolourBands({ picture, cutout, transform, blend, cursor }: Task): Generator<number> {
  const recolourRow = rowRecolourer(transform, cutout, blend)
  const row = new Float32Array(3 * picture.width)
  for (let top; (top = Atomics.add(cursor, 0, BAND)) < picture.height; yield top) {
    for (let y = top; y < Math.min(top + BAND, picture.height); y++) {
      readRow(picture, y, row)
      recolourRow(row, cutout.area.top + y)
      writeRow(picture, y, row)
    }
  }
}

function shared(picture: Picture): Picture {
  const buffer = new SharedArrayBuffer(picture.samples.byteLength)
  const samples = isDeep(picture) ? new Uint16Array(buffer) : new Uint8Array(buffer)
  samples.set(picture.samples)
  return { ...picture, samples }
}

async function byRows({ picture: source, ...rest }: Omit<Task, 'cursor'>, observer: Observer): Promise<Picture> {
  const helpers = Math.min(usableCores(), MOST_THREADS, Math.floor(areaOf(source) / PIXELS_PER_THREAD)) - 1
  const picture = helpers > 0 ? shared(source) : source
  const task: Task = { ...rest, picture, cursor: new Int32Array(new SharedArrayBuffer(4)) }
  const workers = Array.from(
    { length: helpers },
    () => new Worker(new URL(/* @vite-ignore */ './apply-worker.cjs', import.meta.url), { workerData: task }),
  )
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

const colourAt = (samples: Uint8Array, at: number): number =>
  (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2]

function store(samples: Uint8Array, at: number, colour: number): void {
  samples[at] = colour >> 16
  samples[at + 1] = colour >> 8
  samples[at + 2] = colour
}

/** Appends to `present` the colours of a row that `table` has not yet marked. */
function collect(row: Uint8Array, channels: number, table: Int32Array, present: number[]): void {
  for (let at = 0; at < row.length; at += channels) {
    const colour = colourAt(row, at)
    if (table[colour] === 0) table[colour] = present.push(colour)
  }
}

function replace(row: Uint8Array, channels: number, table: Int32Array): void {
  for (let at = 0; at < row.length; at += channels) store(row, at, table[colourAt(row, at)])
}

/** Where the result depends on colour alone, each 8-bit colour is worked out once. A photo has few of them. */
async function byColours(
  picture: Picture,
  transform: ColourTransform,
  blend: Blend,
  observer: Observer,
): Promise<Picture> {
  const { channels, space } = picture
  const length = picture.width * channels
  const rows = Array.from(
    { length: picture.height },
    (_, y) => picture.samples.subarray(y * length, (y + 1) * length) as Uint8Array,
  )
  const table = new Int32Array(2 ** 24)
  const present: number[] = []
  const overRows = async (visit: (row: Uint8Array) => void): Promise<void> => {
    for (let top = 0; top < rows.length; top += 16 * BAND) {
      rows.slice(top, top + 16 * BAND).forEach(visit)
      await checkpoint(observer)
    }
  }
  await overRows((row) => collect(row, channels, table, present))

  const width = 1024
  const height = Math.ceil(present.length / 1024)
  const samples = new Uint8Array(3 * width * height)
  present.forEach((colour, index) => store(samples, 3 * index, colour))
  Array.from(
    recolourBands({
      picture: { width, height, channels: 3, samples, space },
      cutout: wholeOf({ width, height }),
      transform,
      blend,
      cursor: new Int32Array(1),
    }),
  )
  present.forEach((colour, index) => (table[colour] = colourAt(samples, 3 * index)))

  await overRows((row) => replace(row, channels, table))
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
  if (blend.strength === 0) return picture
  const { regions, mattes, calm, fusion } = transform
  const local = Boolean(mattes ?? calm ?? fusion) || regions.some(({ grid }) => grid)
  return local || isDeep(picture) || areaOf(picture) < PIXELS_PER_THREAD
    ? byRows({ picture, cutout, transform, blend }, observer)
    : byColours(picture, transform, blend, observer)
}
