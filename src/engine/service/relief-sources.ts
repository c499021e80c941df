/** From users' files to a relief's targets, sources and masks. Given a file's `contents`, its path only names it. */
import { InputError } from '../../shared/errors'
import { RELIEF_FRAME } from '../../shared/relief'
import { boundsOf } from '../imaging/distance'
import { withinSide, type Image } from '../imaging/image'
import { isMeshName, readMesh } from '../media/mesh-files'
import { readMask } from '../media/read-picture'
import { modelOf } from '../relief/model'
import type { Source } from '../relief/source'
import { readBrightness } from './subjects'

export async function readSource(path: string, contents?: Buffer): Promise<Source> {
  return isMeshName(path)
    ? { model: modelOf(await readMesh(path, contents)) }
    : { picture: await readMask(path, contents) }
}

/** A mask in which white selects, as one channel in 0..1. It must select something. */
export async function readSelection(path: string | undefined): Promise<Image | undefined> {
  if (path === undefined) return undefined
  const selection = await readBrightness(path, (mask) => withinSide(mask, RELIEF_FRAME.size.max))
  if (!boundsOf(selection, 0.1)) throw new InputError(`${path} selects nothing. Paint the region white, on black.`)
  return selection
}

/** A bad input's message, led by the file that it is about. */
export async function about<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`, { cause: error }) : error
  })
}
