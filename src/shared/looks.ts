/** The settings of learning a look and of using one. */
import { METHOD, PAINT_LAYER, type Parameters, type Settings } from './parameters'

export const LEARN = {
  photo: {
    kind: 'switch',
    label: 'Photographic',
    help: "learn the exemplar's colour and light, not its marks",
    default: false,
  },
  quality: { ...METHOD.quality, help: 'draft is for judging a choice; fine trains longest' },
  seed: { ...METHOD.seed, help: 'the same seed gives the same look on the same device' },
} as const satisfies Parameters

const { strength, brushSize, photoColours, seed } = PAINT_LAYER

/** The controls of a painting look. A photographic one has those of Recolour. */
export const LOOK = { strength, brushSize, photoColours, seed } as const satisfies Parameters

export type LearnSettings = Settings<typeof LEARN>
export type LookSettings = Settings<typeof LOOK>

/** By its name. In a project, a look is a reference like any other. */
export const isLook = (name: string): boolean => /\.look$/i.test(name)

export const LOOK_LIMITS = { photos: 64, nameLength: 80, creditLength: 400, bytes: 16e6 }
