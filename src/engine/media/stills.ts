/** A clip's frames as picture files in memory, in sRGB. */
import { plainOf, type Picture } from './picture'
import { pipelineOf } from './pipeline'

export const asJpeg = (picture: Picture): Promise<Buffer> =>
  pipelineOf(plainOf(picture)).jpeg({ quality: 85, optimiseCoding: false }).toBuffer()

export const asPng = (picture: Picture): Promise<Buffer> =>
  pipelineOf(plainOf(picture)).png({ compressionLevel: 3, adaptiveFiltering: true }).toBuffer()
