/** Checks each job's arguments for their form, and its files with the guard, before a lane sees them. */
import { z } from 'zod'
import {
  MODELS,
  PARTS,
  RELIEF_ASPECTS,
  RELIEF_PRODUCTS,
  STAGES,
  type Destination,
  type Jobs,
  type Selectable,
} from '../../../shared/api'
import { CLIP_ASPECTS, MOST_DRAFT_FRAMES } from '../../../shared/clips'
import { LEARN } from '../../../shared/looks'
import { EXPORT } from '../../../shared/parameters'
import { Frame, settingsSchema } from '../../../shared/project'
import { Size, type Guard } from './guard'

const Offset = z.int().nonnegative()
const View = z.object({ size: Size, area: Size.extend({ left: Offset, top: Offset }) })
const Click = z.object({ x: z.number(), y: z.number(), adds: z.boolean() })
const Titles = z.object({ name: z.string(), credit: z.string() })
const Span = z
  .object({ start: Frame, end: Frame })
  .refine(({ start, end }) => start < end && end - start <= MOST_DRAFT_FRAMES)
const Aspect = z.enum(RELIEF_ASPECTS)

export type Checks = { [Name in keyof Jobs]: (...args: Parameters<Jobs[Name]>) => Promise<Parameters<Jobs[Name]>> }

export function checksWith(guard: Guard): Checks {
  const destination = async (given: Destination): Promise<Destination> => {
    if ('path' in given) return guard.check('write', given.path).then(() => ({ path: given.path }))
    await guard.check('folder', given.folder)
    return {
      folder: given.folder,
      extension: z
        .string()
        .regex(/^[a-z3]+$/)
        .parse(given.extension),
    }
  }
  const selectable = (given: Selectable): Promise<Selectable> =>
    'relief' in given ? guard.reliefScene(given) : guard.scene(given)
  return {
    draftRelief: async (scene, aspect, side, wet) => [
      await guard.reliefScene(scene),
      Aspect.parse(aspect),
      z.int().min(16).parse(side),
      wet ?? undefined,
    ],
    finishRelief: async (scene, aspect) => [await guard.reliefScene(scene), Aspect.parse(aspect)],
    viewSource: async (scene) => [await guard.reliefScene(scene)],
    async exportRelief(scene, path, product) {
      await guard.check('write', path)
      return [await guard.reliefScene(scene), path, z.enum(RELIEF_PRODUCTS).parse(product)]
    },
    timeClip: async (clip) => [await guard.source(clip)],
    findCuts: async (clip) => [await guard.source(clip)],
    viewFrames: async (clip, aspect, span) => [
      await guard.source(clip),
      z.enum(CLIP_ASPECTS).parse(aspect),
      Span.parse(span),
    ],
    listen: async (clip, piece) => [await guard.source(clip), Offset.parse(piece)],
    takeStill: async (clip, frame) => [await guard.source(clip), Frame.parse(frame)],
    followMasks: async (scene, frame) => [await guard.clipScene(scene), Frame.parse(frame)],
    draftFrame: async (scene, frame) => [await guard.clipScene(scene), Frame.parse(frame)],
    draftClip: async (scene, span) => [await guard.clipScene(scene), Span.parse(span)],
    async sendFrame(scene, path) {
      await guard.check('write', path)
      await guard.grant('read', [path])
      return [await guard.scene(scene), path]
    },
    exportClip: async (scene, to, onFarm) => [await guard.clipScene(scene), await destination(to), onFarm === true],
    exportOnFarm: async (scenes, to, settings) => [
      await Promise.all(scenes.map((scene) => guard.scene(scene))),
      await destination(to),
      settingsSchema(EXPORT).parse(settings),
    ],
    learn: async (exemplar, photos, lesson) => [
      await guard.scene(exemplar),
      await Promise.all(photos.map((photo) => guard.scene(photo))),
      { ...settingsSchema(LEARN).parse(lesson), ...Titles.parse(lesson) },
    ],
    study: async (picture) => [await selectable(picture)],
    select: async (picture, click, earlier) => [
      await selectable(picture),
      Click.parse(click),
      z.array(Click).parse(earlier),
    ],
    findRegions: async (photo, reference) => [await guard.scene(photo), await guard.scene(reference)],
    findParts: async (scene, wanted) => [await guard.reliefScene(scene), z.enum(PARTS).parse(wanted)],
    prepare: (model) => Promise.resolve([z.enum(MODELS).parse(model)]),
    draw: async (scene, view, have) => [await guard.scene(scene), View.parse(view), have],
    thumbnail: async (scene, size) => [await guard.scene(scene), Size.parse(size)],
    refine: async (scene, stage) => [await guard.scene(scene), z.enum(STAGES).parse(stage)],
    export: async (scene, to, settings) => [
      await guard.scene(scene),
      await destination(to),
      settingsSchema(EXPORT).parse(settings),
    ],
  }
}
