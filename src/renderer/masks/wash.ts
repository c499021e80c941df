/** How masks are shown: as washes of colour, outlined so that they can be seen on any picture. */
import { grown, within } from '../../engine/imaging/areas'
import { frameOf, type Rectangle } from '../../engine/imaging/image'
import type { Sheet } from '../../shared/api'

/** One mask of an overlay. */
export interface Wash {
  /** That of its paintable. */
  key: string
  mask?: string
  colour: readonly number[]
  /** Whether what the mask leaves out is coloured, as Photoshop shows a layer mask. */
  inverse?: boolean
  /** Whether another mask is in hand, so that this one should hide little of the picture. */
  faint?: boolean
}

/** By label: gentler kin of the pure colours that a label mask is saved in. */
export const LABEL_COLOURS = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 72, 64],
  [48, 214, 96],
  [48, 120, 255],
  [255, 222, 48],
  [140, 140, 140],
  [40, 224, 232],
  [240, 72, 232],
]

export const cssColour = (colour: readonly number[]): string => `rgb(${colour.join(' ')})`

/** A wash with its mask's values, at the size of the sheet. */
export type Plane = Wash & { samples: Uint8Array }

const OPACITY = 0.4
/** A faint wash has this share of the others' opacity, in its outline too. */
const FAINT = 0.45
const OUTLINE = 2

/** Redraws what a change to `part` alters, and returns that area. The other planes give way to `leader`. */
export function washOver(
  { samples, width, height }: Sheet,
  planes: readonly Plane[],
  leader: Plane | undefined,
  part: Rectangle,
): Rectangle {
  const area = within(grown(part, OUTLINE), frameOf({ width, height }))
  const { left, top } = area
  const [right, bottom] = [left + area.width, top + area.height]
  for (let y = top; y < bottom; y++) {
    const [up, down] = [Math.min(y, OUTLINE) * width, Math.min(height - 1 - y, OUTLINE) * width]
    for (let x = left, pixel = y * width + left; x < right; x++, pixel++) {
      const room = leader ? 255 - leader.samples[pixel] : 255
      let strongest = 0
      let shown = planes[0]
      for (let index = 0; index < planes.length; index++) {
        const plane = planes[index]
        const value = plane.inverse ? 255 - plane.samples[pixel] : plane.samples[pixel]
        const amount = plane === leader ? value : Math.min(value, room)
        if (amount <= strongest) continue
        strongest = amount
        shown = plane
      }
      const own = shown.samples
      const isEdge =
        strongest >= 128 &&
        ((own[pixel] ^ own[pixel - up]) |
          (own[pixel] ^ own[pixel + down]) |
          (own[pixel] ^ own[pixel - Math.min(x, OUTLINE)]) |
          (own[pixel] ^ own[pixel + Math.min(width - 1 - x, OUTLINE)])) >=
          128
      for (let c = 0; c < 3; c++) samples[4 * pixel + c] = isEdge ? (shown.colour[c] + 255) >> 1 : shown.colour[c]
      samples[4 * pixel + 3] = (shown.faint ? FAINT : 1) * (isEdge ? 255 : OPACITY * strongest)
    }
  }
  return area
}
