/** Sheets of pixels on canvases. */
import { frameOf, type Size } from '../../engine/imaging/image'
import type { Sheet } from '../../shared/api'

export function createSheet({ width, height }: Size): Sheet {
  return { width, height, channels: 4, samples: new Uint8Array(4 * width * height) }
}

/** The same bytes, in an array that clamps what is stored in it. */
export const clampedSamples = ({ samples }: Sheet): Uint8ClampedArray<ArrayBuffer> =>
  new Uint8ClampedArray(samples.buffer as ArrayBuffer, samples.byteOffset, samples.length)

export function showSheet(canvas: HTMLCanvasElement | OffscreenCanvas, sheet: Sheet, part = frameOf(sheet)): void {
  const { width, height } = sheet
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const context = canvas.getContext('2d') as CanvasImageData
  context.putImageData(
    new ImageData(clampedSamples(sheet), width, height),
    0,
    0,
    part.left,
    part.top,
    part.width,
    part.height,
  )
}

export function resizeSheet(sheet: Sheet, { width, height }: Size): Sheet {
  const small = new OffscreenCanvas(sheet.width, sheet.height)
  showSheet(small, sheet)
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(small, 0, 0, width, height)
  return { width, height, channels: 4, samples: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) }
}
