/** Pictures into and out of sharp. */
import sharp, { type Sharp } from 'sharp'
import { frameOf, type Size } from '../imaging/image'
import { usableCores } from '../nn/threads'
import { copyOf, isDeep, type Picture } from './picture'

sharp.cache(false)
sharp.concurrency(usableCores())

/** Runs a pipeline to RGB or RGBA samples. */
export async function samplesOf(pipeline: Sharp, deep: boolean): Promise<Picture> {
  const { data, info } = await pipeline
    .toColourspace(deep ? 'rgb16' : 'srgb')
    .raw({ depth: deep ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true })
  const samples = new (deep ? Uint16Array : Uint8Array)(data.buffer, data.byteOffset, data.length / (deep ? 2 : 1))
  return { width: info.width, height: info.height, channels: info.channels === 4 ? 4 : 3, samples }
}

export function pipelineOf({ samples, width, height, channels }: Picture): Sharp {
  return sharp(samples, { raw: { width, height, channels }, limitInputPixels: false })
}

/** `picture` at `size`, or one area of that. Returns `picture` itself if that is all that is asked. */
export async function resizePicture(picture: Picture, size: Size, area = frameOf(size)): Promise<Picture> {
  if ([size, area].every(({ width, height }) => width === picture.width && height === picture.height)) return picture
  const pipeline = pipelineOf(picture).resize(size.width, size.height, { fit: 'fill' }).extract(area)
  return { ...picture, ...(await samplesOf(pipeline, isDeep(picture))) }
}

/** A picture that is made at whatever size is wanted. */
export interface Scalable extends Size {
  /** The caller may overwrite the samples. */
  at(size: Size): Promise<Picture>
}

export const scalable = (picture: Picture): Scalable => ({
  width: picture.width,
  height: picture.height,
  at: (size) => resizePicture(picture, size).then((resized) => (resized === picture ? copyOf(picture) : resized)),
})
