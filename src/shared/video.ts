/** The settings of a clip's render. */
import { LOOK } from './looks'
import { METHOD, type Parameters, type Settings } from './parameters'

export const VIDEO = {
  size: {
    kind: 'number',
    label: 'Size',
    help: "the long side of the result; without it, the clip's own",
    min: 16,
    max: 4096,
    whole: true,
    unit: 'px',
  },
  rate: {
    kind: 'number',
    label: 'Frame rate',
    help: 'of a folder of frames; a clip keeps its own times',
    min: 1,
    max: 240,
    default: 24,
    unit: 'frames a second',
  },
  ...LOOK,
  quality: METHOD.quality,
} as const satisfies Parameters

export const FLOW = {
  quality: {
    ...METHOD.quality,
    help: 'draft works at a quarter size, standard at half, and fine at full',
  },
} as const satisfies Parameters

export type VideoSettings = Settings<typeof VIDEO>
