/** From users' files to a relief's targets, sources and masks. Given a file's `contents`, its path only names it. */
import { InputError } from '../../shared/errors'
import { boundsOf } from '../imaging/distance'
import { longSide, scaled, type Image } from '../imaging/image'
import { isMeshName, readMesh } from '../media/mesh-files'
import { asStored, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { readMask, readPicture } from '../media/read-picture'
import { modelOf } from '../relief/model'
import type { Source } from '../relief/source'
import { selectionOf } from '../relief/tones'
import { RELIEF_FRAME } from '../../shared/relief'

const readStored = async (path: string, contents?: Buffer): Promise<Picture> =>
  contents ? asStored(await readPicture(path, {}, contents)) : readMask(path)

export async function readSource(path: string, contents?: Buffer): Promise<Source> {
  return isMeshName(path)
    ? { model: modelOf(await readMesh(path, contents)) }
    : { picture: await readStored(path, contents) }
}

/** A mask in which white selects, as one channel in 0..1. */
export async function readSelection(path: string, contents?: Buffer): Promise<Image> {
  const whole = await readStored(path, contents)
  const size = scaled(whole, Math.min(1, RELIEF_FRAME.size.max / longSide(whole)))
  const selection = selectionOf(await resizePicture(whole, size))
  if (!boundsOf(selection, 0.1)) throw new InputError(`${path} selects nothing. Paint the region white, on black.`)
  return selection
}
