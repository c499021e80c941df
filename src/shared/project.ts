/** The project document: its types and their validation. Pixels are its evaluation, and are no part of it. */
import { z } from 'zod'
import { CLIP } from './clips'
import { BLEND_MODES, clipSources, MOST_LAYERS, MOST_PINS, reliefSources, sourcesInUse, sourcesOf } from './layers'
import { MAX_MEGAPIXELS } from './limits'
import { PAINT, PAINT_LAYER, RECOLOUR, settingsFrom, type Parameters, type Settings } from './parameters'
import { RELIEF_DESIGN, RELIEF_LAYER, RELIEF_READING } from './relief'
import { WARP_LAYER } from './warp'

/** Ids also name files, so nothing else may pass for one. */
export const Id = z.uuid()
const Name = z.string().max(1000)
const Side = z.int().positive()

export const settingsSchema = <Declared extends Parameters>(declared: Declared): z.ZodType<Settings<Declared>> =>
  z.looseObject({}).transform((given) => settingsFrom(declared, given))

/** A picture, mesh, look or clip. One without a `path` was pasted or packed, and travels inside the project. */
export const Source = z
  .object({
    name: Name,
    /** SHA-256 of the file, or of a folder's frames one after another. */
    hash: z.hex().length(64),
    /** A mesh or a clip has 1 for both, and a look those of its thumbnail. */
    width: Side,
    height: Side,
    path: z.string().optional(),
    /** Set for a folder of frames. */
    folder: z.literal(true).optional(),
  })
  .refine(({ width, height }) => width * height <= 1e6 * MAX_MEGAPIXELS)

/** A part of the photo that takes its look from the part of the reference with the same label. */
const Region = z.object({
  /** Its colour in a label mask. Label 0, black, is all that is in no region. */
  label: z.int().min(1).max(8),
  name: Name,
  onPhoto: Id.optional(),
  /** By source, so that trying another reference loses no painting. */
  onReferences: z.record(Id, Id),
})

const Place = z.object({ x: z.number().min(0).max(1), y: z.number().min(0).max(1) })
const Pins = z.array(z.object({ onPhoto: Place, onExemplar: Place })).max(MOST_PINS)

const common = {
  id: Id,
  name: Name,
  visible: z.boolean(),
  opacity: z.number().min(0).max(1),
  blend: z.enum(BLEND_MODES),
  /** White where the layer shows. */
  mask: Id.optional(),
  reference: Id.optional(),
  regions: z.array(Region).max(8),
}

const Layer = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.literal('recolour'), settings: settingsSchema(RECOLOUR) }),
  z.object({ ...common, kind: z.literal('paint'), settings: settingsSchema(PAINT_LAYER), protect: Id.optional() }),
  z.object({
    ...common,
    kind: z.literal('warp'),
    settings: settingsSchema(WARP_LAYER),
    /** By exemplar, so that trying another loses none. */
    pins: z.record(Id, Pins),
    /** White where the photo holds still. */
    protect: Id.optional(),
  }),
])

const Photo = z.object({
  id: Id,
  source: Id,
  /** The long side of the canvas, if it is not the source's. */
  size: z.int().min(PAINT.size.min).max(PAINT.size.max).optional(),
  /** From the bottom up. Each layer's content is all that lies beneath it. */
  layers: z.array(Layer).max(MOST_LAYERS),
})

const Reading = settingsSchema(RELIEF_READING)

/** Detail from a part of a source, laid on a part of the relief's target. */
const DetailLayer = z.object({
  id: Id,
  name: Name,
  visible: z.boolean(),
  source: Id,
  reading: Reading,
  mask: Id.optional(),
  sourceMask: Id.optional(),
  settings: settingsSchema(RELIEF_LAYER),
})

const Relief = z.object({
  /** The target. */
  source: Id,
  reading: Reading,
  outline: Id.optional(),
  settings: settingsSchema(RELIEF_DESIGN),
  layers: z.array(DetailLayer).max(MOST_LAYERS),
})

export const Frame = z.int().nonnegative()

const Clip = z.object({
  source: Id,
  /** The layers, over a still of `frame`. They are judged and their masks painted there. */
  photo: Photo.refine(({ layers }) => layers.every(({ kind }) => kind !== 'warp')),
  frame: Frame,
  /** The in point, and the frame after the out point. Without an end, up to the last. */
  range: z.object({ start: Frame, end: Frame.optional() }).refine(({ start, end = Infinity }) => start < end),
  /** Pictures painted over frames, in order. A shot that has any is made from them, not from the layers. */
  keys: z.array(z.object({ frame: Frame, source: Id })),
  settings: settingsSchema(CLIP),
})

export const Sources = z.record(Id, Source)

export const Project = z
  .object({
    sources: Sources,
    photos: z.array(Photo),
    /** The shelf. */
    references: z.array(Id),
    relief: Relief.optional(),
    clip: Clip.optional(),
    /** Whether linked sources are packed into the file too. */
    withSources: z.boolean(),
  })
  .refine((project): boolean => sourcesInUse(project).every((id) => id in project.sources))

/** All that one picture depends on. */
export const Scene = z
  .object({ photo: Photo, sources: Sources })
  .refine(({ photo, sources }) => sourcesOf(photo).every((id) => id in sources))

export const ReliefScene = z
  .object({ relief: Relief, sources: Sources })
  .refine(({ relief, sources }) => reliefSources(relief).every((id) => id in sources))

export const ClipScene = z
  .object({ clip: Clip, sources: Sources })
  .refine(({ clip, sources }) => clipSources(clip).every((id) => id in sources))

export type Clip = z.infer<typeof Clip>
export type ClipScene = z.infer<typeof ClipScene>
export type Reading = z.infer<typeof Reading>
export type DetailLayer = z.infer<typeof DetailLayer>
export type Relief = z.infer<typeof Relief>
export type ReliefScene = z.infer<typeof ReliefScene>
export type Source = z.infer<typeof Source>
export type Sources = z.infer<typeof Sources>
export type Region = z.infer<typeof Region>
export type Layer = z.infer<typeof Layer>
export type Photo = z.infer<typeof Photo>
export type Project = z.infer<typeof Project>
export type Scene = z.infer<typeof Scene>
