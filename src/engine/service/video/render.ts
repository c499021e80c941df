/** A clip's render as plain data, and the units of work that it is cut into. */
import { join } from 'node:path'
import { z } from 'zod'
import { LOOK } from '../../../shared/looks'
import { settingsSchema } from '../../../shared/project'
import { VIDEO } from '../../../shared/video'
import { CLIP_FORMATS } from '../../media/write-clip'

const Count = z.int().min(0)
const Side = z.int().positive()
/** Words that reach ffmpeg's command line. */
const Tag = z.string().regex(/^[\w-]+$/)

/** Every name of a file or folder passes through `file`, which may move it or refuse it. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The type is drawn from the schema.
export function renderSchema(file: z.ZodType<string>) {
  const timed = { path: file, width: Side, height: Side, timescale: Side, times: z.array(z.int()) }
  const clip = z.union([
    z.object({ ...timed, files: z.array(file) }),
    z.object({
      ...timed,
      stamps: z.array(z.int()),
      tick: Side,
      keys: z.array(Count),
      tags: z.object({ space: Tag, primaries: Tag, transfer: Tag }),
      interlaced: z.boolean(),
      x264Build: Count.optional(),
      sounds: z.array(z.object({ index: Count, codec: Tag })),
    }),
  ])
  const method = { path: file, settings: settingsSchema(LOOK) }
  return z.object({
    source: clip,
    /** Where each frame's stylised picture comes from. */
    styling: z
      .discriminatedUnion('kind', [
        z.object({ kind: z.literal('stylized'), clip }),
        z.object({ kind: z.literal('look'), ...method }),
        z.object({ kind: z.literal('grade'), ...method }),
        z.object({ kind: z.literal('paint'), ...method }),
        z.object({
          kind: z.literal('layers'),
          path: file,
          frame: Count,
          /** Whether any layer paints from an exemplar, any from a look, and any has masks on the frame. */
          painted: z.boolean(),
          looks: z.boolean(),
          masked: z.boolean(),
        }),
      ])
      .optional(),
    /** What the artist painted, in order. A shot that has any is made from them alone. */
    keys: z.array(z.object({ frame: Count, path: file })),
    /** The first frame of every shot but the first. */
    cuts: z.array(Count),
    span: z.object({ start: Count, end: Count }),
    quality: z.enum(VIDEO.quality.choices),
    stabilize: z.boolean(),
    size: z.object({ width: Side.max(VIDEO.size.max), height: Side.max(VIDEO.size.max) }),
    /** Absent for a folder of frames. */
    format: z.enum(CLIP_FORMATS).optional(),
    /** Where each unit leaves its result. */
    folder: file,
  })
}

export type Render = z.infer<ReturnType<typeof renderSchema>>

/**
 * A segment of `frames`, or groundwork that segments draw on: a `sheet` of a shot's frames, its camera's `pans`, a chain
 * of painted `keys`, or a walk from `start` to `end`, forward or back, that leaves `trails` to the artist's key or
 * `masks` that followed it.
 */
export const Unit = z.object({
  kind: z.enum(['frames', 'sheet', 'pans', 'keys', 'trails', 'masks']),
  start: Count,
  end: Count,
})
export type Unit = z.infer<typeof Unit>

/** A unit's file or folder takes this name only once it is whole, so a unit that has one is finished. */
export const unitPath = ({ folder }: Pick<Render, 'folder'>, { kind, start, end }: Unit): string =>
  join(folder, `${kind}-${start}-${end}`)
