/** What every job over a list of photos does alike: name the results, protect the inputs, and outlive a bad file. */
import { statSync } from 'node:fs'
import { extname, join, parse } from 'node:path'
import { InputError } from '../../shared/errors'
import type { Farm } from '../../shared/farm'
import type { Observer } from '../../shared/job'
import type { RunSettings } from '../../shared/parameters'
import { checkOutputs } from '../media/files'
import type { Picture } from '../media/picture'
import { readPicture } from '../media/read-picture'
import { checkFormat, findFormat, writePicture } from '../media/write-picture'

export interface BatchRequest extends Pick<RunSettings, 'force' | 'keepLocation'> {
  photos: readonly string[]
  /** A file, or a folder in which each result takes its photo's name. */
  output: string
  /** Its workers do the photos, in place of this process. */
  farm?: Farm
}

export type Outcome = { photo: string } & (
  { output: string; width: number; height: number; seconds: number } | { error: unknown }
)

export interface BatchObserver extends Observer {
  /** Called as each photo is finished or given up. */
  outcome?: (outcome: Outcome) => void
}

/** Turns one photo into its result. It may reuse the photo's samples. */
export type Method = (photo: Picture, path: string, observer: Observer) => Promise<Picture>

export function outputsFor({ photos, output }: Pick<BatchRequest, 'photos' | 'output'>): string[] {
  const isFolder =
    /[/\\]$/.test(output) || (!findFormat(output) && statSync(output, { throwIfNoEntry: false })?.isDirectory())
  if (!isFolder) {
    if (photos.length > 1)
      throw new InputError(`Several photos need a folder for their results, such as -o ${parse(output).name}/`)
    return [output]
  }
  // HEIC and GIF cannot be written.
  const extensionFor = (photo: string): string =>
    findFormat(photo) ? extname(photo) : /\.hei[cf]$/i.test(photo) ? '.jpg' : '.png'
  return photos.map((photo) => join(output, parse(photo).name + extensionFor(photo)))
}

/** A job's other inputs and outputs. Undefined stands for an optional one that was not asked for. */
export interface BatchFiles extends Record<'inputs' | 'outputs', readonly (string | undefined)[]> {
  /** The command that a farm's worker gives each photo to. Without one, the job cannot be sent. */
  command?: 'recolour' | 'paint'
}

/**
 * Checks every output, then calls `prepare` once and its method on each photo. A photo that cannot be read is
 * reported and passed over; any other failure ends the batch.
 */
export async function runBatch(
  request: BatchRequest,
  files: BatchFiles,
  prepare: () => Promise<Method>,
  observer: BatchObserver,
): Promise<Outcome[]> {
  const { photos, farm } = request
  const outputs = outputsFor(request)
  outputs.forEach((path) => checkFormat(path))
  if (farm) return (await import('./farm/send-batch')).sendBatch(farm, request, outputs, files, observer)
  await checkOutputs([...outputs, ...files.outputs], [...photos, ...files.inputs], request.force)

  // Each photo is decoded while the work before it runs.
  const readAhead = (index: number): Promise<Picture> | undefined => {
    const reading = index < photos.length ? readPicture(photos[index], observer) : undefined
    reading?.catch(() => {})
    return reading
  }
  let next = readAhead(0)
  const method = await prepare()

  const outcomes: Outcome[] = []
  const conclude = async (index: number, start: number, making: Promise<Picture>, own: Observer): Promise<void> => {
    const [photo, output] = [photos[index], outputs[index]]
    try {
      const result = await making
      await writePicture(output, result, request.keepLocation, own)
      const { width, height } = result
      outcomes.push({ photo, output, width, height, seconds: (performance.now() - start) / 1000 })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      outcomes.push({ photo, error })
    }
    observer.outcome?.(outcomes[index])
  }

  // And each result is encoded while the work after it runs.
  let concluding = Promise.resolve()
  for (const [index, photo] of photos.entries()) {
    const start = performance.now()
    const reading = next as Promise<Picture>
    const place = photos.length > 1 ? `${index + 1}/${photos.length} ${parse(photo).base}: ` : ''
    const own: Observer = {
      ...observer,
      progress: (progress) => observer.progress?.({ ...progress, stage: place + progress.stage }),
    }
    next = readAhead(index + 1)
    const making = reading.then((picture) => method(picture, photo, own))
    const [made] = await Promise.allSettled([making, concluding])
    await concluding
    concluding = conclude(index, start, making, own)
    if (made.status === 'rejected') await concluding
  }
  await concluding
  return outcomes
}
