/** From users' files to a relief's targets, sources and masks. Given a file's `contents`, its path only names it. */
import { InputError } from '../../shared/errors'
import { RELIEF_FRAME } from '../../shared/relief'
import { boundsOf } from '../imaging/distance'
import { withinSide, type Image } from '../imaging/image'
import { isMeshName, readMesh } from '../media/mesh-files'
import { resizePicture } from '../media/pipeline'
import { readMask } from '../media/read-picture'
import { modelOf } from '../relief/model'
import type { Source } from '../relief/source'
import { selectionOf } from '../relief/tones'

export async function readSource(path: string, contents?: Buffer): Promise<Source> {
  return isMeshName(path)
    ? { model: modelOf(await readMesh(path, contents)) }
    : { picture: await readMask(path, contents) }
}

/** A mask in which white selects, as one channel in 0..1. */
export async function readSelection(path: string): Promise<Image> {
  const whole = await readMask(path)
  const size = withinSide(whole, RELIEF_FRAME.size.max)
  const selection = selectionOf(await resizePicture(whole, size))
  if (!boundsOf(selection, 0.1)) throw new InputError(`${path} selects nothing. Paint the region white, on black.`)
  return selection
}
