/** Pictures into and out of sharp. */
import { availableParallelism } from 'node:os'
import sharp, { type Sharp } from 'sharp'
import type { Size } from '../imaging/image'
import { isDeep, type Picture } from './picture'

sharp.cache(false)
sharp.concurrency(availableParallelism())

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

/** Returns `picture` itself if it has that size. */
export async function resizePicture(picture: Picture, { width, height }: Size): Promise<Picture> {
  if (width === picture.width && height === picture.height) return picture
  return {
    ...picture,
    ...(await samplesOf(pipelineOf(picture).resize(width, height, { fit: 'fill' }), isDeep(picture))),
  }
}
