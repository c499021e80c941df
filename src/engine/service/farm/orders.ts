/** What senders and workers tell each other through the store. Every name of a file passes through `file`. */
/* eslint-disable @typescript-eslint/explicit-function-return-type -- The types are drawn from the schemas. */
import { z } from 'zod'
import { EXPORT, PAINT, RECOLOUR, REGIONS, RUN } from '../../../shared/parameters'
import { Scene, settingsSchema } from '../../../shared/project'
import { PAINT_GEOMETRY } from '../../../shared/warp'
import { renderSchema } from '../video/render'
import { isPlain } from './store'

export type FileSchema = z.ZodType<string>

const { keepLocation } = RUN

/** What all units of a job share. A device is no part of it: each worker has its own. */
export function orderSchema(file: FileSchema) {
  const [optional, several] = [file.optional(), z.array(file).default([])]
  return z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('clip'), render: renderSchema(file) }),
    z.object({
      kind: z.literal('recolour'),
      settings: settingsSchema({ ...REGIONS, ...RECOLOUR, keepLocation }),
      given: z.object({ look: optional, style: optional, stylized: optional, mask: optional, styleMask: optional }),
    }),
    z.object({
      kind: z.literal('paint'),
      settings: settingsSchema({ ...PAINT, ...PAINT_GEOMETRY, keepLocation }),
      given: z.object({
        look: optional,
        styles: several,
        styleMasks: several,
        mask: optional,
        protect: optional,
        geometry: optional,
        weights: z.array(z.number()).default([]),
        autoRegions: z.boolean().optional(),
      }),
    }),
    z.object({ kind: z.literal('scenes'), settings: settingsSchema(EXPORT) }),
  ])
}

export type Order = z.infer<ReturnType<typeof orderSchema>>

/** The task of any order but a clip's, whose tasks are its units. `input` is a photo, or a packed scene. */
export const photoTaskSchema = (file: FileSchema) =>
  z.object({
    input: file,
    /** Of the result's file, and then of its lookup table if one is wanted, which takes its title from it. */
    names: z.array(z.string().max(255).refine(isPlain)).min(1).max(2),
  })

export type PhotoTask = z.infer<ReturnType<typeof photoTaskSchema>>

/** A scene with no links, and the file for each entry that a project's file would hold for it. */
export const packedSchema = (file: FileSchema) =>
  z.object({
    scene: Scene.refine(({ sources }) => Object.values(sources).every(({ path }) => path === undefined)),
    entries: z.record(z.string(), file),
  })

/** A worker's account of a finished unit. */
export const Receipt = z.object({
  notes: z.array(z.string()),
  /** Of a photo: its files in the store, or why it was passed over. */
  photo: z
    .union([
      z.object({ files: z.array(z.string()), width: z.int(), height: z.int(), seconds: z.number() }),
      z.object({ error: z.string() }),
    ])
    .optional(),
})
export type Receipt = z.infer<typeof Receipt>
