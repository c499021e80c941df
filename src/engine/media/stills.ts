/** A clip's frames as picture files in memory, in sRGB. */
import { overGround, pictureOf, type Picture } from './picture'
import { pipelineOf } from './pipeline'

/** A folder's frames, and painted keys, may have a colour space, depth or transparency of their own. */
const plain = (picture: Picture): Picture =>
  picture.space || picture.channels === 4 || picture.samples.BYTES_PER_ELEMENT > 1
    ? pictureOf(overGround(picture))
    : picture

export const asJpeg = (picture: Picture): Promise<Buffer> =>
  pipelineOf(plain(picture)).jpeg({ quality: 85, optimiseCoding: false }).toBuffer()

export const asPng = (picture: Picture): Promise<Buffer> =>
  pipelineOf(plain(picture)).png({ compressionLevel: 3, adaptiveFiltering: true }).toBuffer()
