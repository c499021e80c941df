/** Learning a look, from files to a file. */
import { extname } from 'node:path'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { LOOK_LIMITS, type LearnSettings } from '../../shared/looks'
import { stemOf } from '../../shared/titles'
import { checkPhotoCount, type Learning } from '../looks/learn'
import { checkOutputs } from '../media/files'
import { checkTitles } from '../media/look'
import { writeLook } from '../media/look-files'
import { pictureOf, type Picture } from '../media/picture'
import { checkFormat, writePicture } from '../media/write-picture'
import type { Runtime } from '../nn/runtime'
import { readExamples } from './examples'
import { learnResumably } from './look-checkpoints'
import { readReference } from './subjects'

export interface LearnRequest extends LearnSettings, Pick<Learning, 'enough'> {
  photos: readonly string[]
  style: string
  output: string
  /** Without it, the file's. */
  name?: string
  /** Without it, the exemplar's own artist and copyright notice, if it has them. */
  credit?: string
  /** A picture that is written anew as the look improves. */
  preview?: string
  force: boolean
}

export interface Learnt {
  output: string
  name: string
  photographic: boolean
  /** False if it was stopped early. The same request then goes on with it. */
  complete: boolean
  seconds: number
}

const oneLine = (text: string, most: number): string =>
  text
    .replace(/\p{Cc}+/gu, ' ')
    .slice(0, most)
    .trim()

function creditOf({ metadata }: Picture): string {
  return oneLine(
    [metadata?.fields.Artist, metadata?.fields.Copyright].filter(Boolean).join('. '),
    LOOK_LIMITS.creditLength,
  )
}

export async function learnFiles(request: LearnRequest, runtime: Runtime, observer: Observer = {}): Promise<Learnt> {
  const { style, output, preview, photo: photographic } = request
  const began = performance.now()
  const name = request.name ?? oneLine(stemOf(output), LOOK_LIMITS.nameLength)
  if (extname(output).toLowerCase() !== '.look')
    throw new InputError(`Cannot write ${output}: a look's name must end in .look.`)
  checkTitles({ name, credit: request.credit ?? '' })
  checkPhotoCount(request.photos.length)
  if (preview !== undefined) checkFormat(preview)
  await checkOutputs([output, preview], [...request.photos, style], request.force)

  const { picture: exemplar } = await readReference(style, 10_000, undefined, observer)
  const photos = await readExamples(request.photos, observer)
  const learning = { ...request, photos, exemplar, photographic, name, credit: request.credit ?? creditOf(exemplar) }

  let writing = Promise.resolve()
  const show: Observer['preview'] = (image) => {
    observer.preview?.(image)
    if (preview === undefined) return
    writing = writing
      .then(() => writePicture(preview, pictureOf({ ...image, channels: 3 })))
      .catch(() => observer.note?.(`The preview could not be written to ${preview}`))
  }
  const own = { ...observer, preview: (preview ?? observer.preview) ? show : undefined }
  const complete = await learnResumably(
    learning,
    (look) => Promise.all([writeLook(output, look), writing]),
    runtime,
    own,
  )
  return { output, name, photographic, complete, seconds: (performance.now() - began) / 1000 }
}
