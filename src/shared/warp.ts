/** The settings of a warp, and the pins that guide it. */
import { METHOD, type Parameters, type Settings } from './parameters'

/** In fractions of a picture's frame, from its top left corner. */
export interface Place {
  x: number
  y: number
}

/** One part, seen in both pictures. The exemplar's place is in its stored frame, even if it is used flipped. */
export interface Pin {
  onPhoto: Place
  onExemplar: Place
}

/** From a place on the stored exemplar to its place in the result, or back. */
export const facing = ({ x, y }: Place, flipped: boolean): Place => ({ x: flipped ? 1 - x : x, y })

export const distance = (a: Place, b: Place): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)

export const inFrame = ({ x, y }: Place): boolean => x >= 0 && x <= 1 && y >= 0 && y <= 1

const STRENGTH = {
  kind: 'number',
  label: 'Strength',
  help: "how far the photo's parts move toward the exemplar's",
  min: 0,
  max: 1,
  default: 1,
} as const

const SHAPING = {
  stiffness: {
    kind: 'number',
    label: 'Stiffness',
    help: 'low follows every bend of the exemplar; high takes only its proportions',
    min: 0,
    max: 1,
    default: 0.3,
  },
  flip: {
    kind: 'choice',
    label: 'Flip exemplar',
    help: 'mirrors the shape exemplar; auto does so if it faces the other way',
    choices: ['auto', 'yes', 'no'],
    default: 'auto',
  },
} as const satisfies Parameters

const FRAME = {
  kind: 'choice',
  label: 'Frame',
  help: 'whose proportions the warped picture has',
  choices: ['photo', 'exemplar'],
  default: 'photo',
} as const

export const WARP_LAYER = {
  strength: { ...STRENGTH, help: `${STRENGTH.help}; above 1 exaggerates`, max: 2 },
  ...SHAPING,
  quality: METHOD.quality,
} as const satisfies Parameters

export const WARP = {
  strength: STRENGTH,
  ...SHAPING,
  frame: FRAME,
  size: {
    kind: 'number',
    label: 'Size',
    help: "the long side of the result; without it, the photo's own",
    min: 16,
    max: 16_384,
    whole: true,
    unit: 'px',
  },
  quality: METHOD.quality,
  seed: { ...METHOD.seed, help: 'chooses among the patches that fill uncovered areas' },
} as const satisfies Parameters

/** What `paint` takes with a shape exemplar. Its own strength is the brushwork's. */
export const PAINT_GEOMETRY = {
  warpStrength: { ...STRENGTH, label: 'Warp strength' },
  ...SHAPING,
  frame: FRAME,
} as const satisfies Parameters

export type WarpSettings = Settings<typeof WARP>
export type PaintGeometrySettings = Settings<typeof PAINT_GEOMETRY>
