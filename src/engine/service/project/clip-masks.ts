/** The masks of a project's clip, as they lie on another frame than the one that they were painted on. */
import { paintedOn } from '../../../shared/layers'
import type { ClipScene } from '../../../shared/project'
import { allAsMost } from '../../imaging/coverage'
import { followMasks } from '../video/follow'
import { maskEntry } from './assets'
import { cutsOf, indexOf } from './clip-frames'
import type { Workshop } from './rendering'
import { keyOf } from './results'

/** A UUID of version 8, which is free to hold a hash. */
const idOf = (key: string): string => key.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, '$1-$2-8$3-8$4-$5')

/** The id of each there, as a render would have it. A mask is known by where it came from, so it is carried once. */
export async function masksAt(
  { clip, sources }: ClipScene,
  frame: number,
  workshop: Workshop,
): Promise<Record<string, string>> {
  const [{ assets, observer }, source, painted] = [workshop, sources[clip.source], paintedOn(clip.photo)]
  if (frame === clip.frame || painted.length === 0) return Object.fromEntries(painted.map((id) => [id, id]))

  const isCutOff = (await cutsOf(source, workshop)).some((cut) => cut <= frame !== cut <= clip.frame)
  const ids = isCutOff
    ? paintedOn({ ...clip.photo, layers: clip.photo.layers.map((layer) => ({ ...layer, regions: [] })) })
    : painted
  const moved = Object.fromEntries(ids.map((id) => [id, idOf(keyOf(source.hash, id, clip.frame, frame))]))
  const lacking = ids.filter((id) => !assets.has(maskEntry(moved[id])))
  let masks = await Promise.all(lacking.map((id) => assets.mask(id)))
  if (isCutOff) masks = masks.map(allAsMost)
  else if (masks.length > 0)
    for await (const step of followMasks(await indexOf(source, workshop), masks, clip.frame, frame, observer)) {
      masks = step.masks
      observer.signal?.throwIfAborted()
      observer.progress?.({ stage: 'Carrying the masks', done: (step.index - clip.frame) / (frame - clip.frame) })
    }
  for (const [place, id] of lacking.entries()) await assets.keepMask(moved[id], masks[place])
  await assets.flush()
  return moved
}
