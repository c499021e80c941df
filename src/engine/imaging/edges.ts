/** Where a picture is busy and where it is calm. */
import { boxBlur } from './guided-filter'
import { createImage, type Image } from './image'

/** Per pixel, the mean change of colour from one pixel to the next, within `radius`. */
export function busyness(image: Image, radius: number): Image {
  const { width, height, channels, data } = image
  const changes = createImage(image, 1)
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const left = x > 0 ? channels : 0
      const up = y > 0 ? width * channels : 0
      let sum = 0
      for (let at = pixel * channels, c = 0; c < channels; c++, at++)
        sum += Math.abs(data[at] - data[at - left]) + Math.abs(data[at] - data[at - up])
      changes.data[pixel] = sum / (2 * channels)
    }
  }
  return boxBlur(changes, radius)
}
