/** A recolour or paint layer whose reference is a look. It has no stages: one quick pass gives the final picture. */
import { wholeOf, withinArea } from '../../../imaging/image'
import { applyLook, lookTransform } from '../../../looks/apply'
import { washFor } from '../../../looks/wash'
import { copyOf, type Picture } from '../../../media/picture'
import { recolourPicture } from '../../../recolour/apply'
import { lookIn, type Rendering } from '../rendering'
import { keyOf } from '../results'
import type { Effect, Setting } from './effect'

/** A look takes its measure of the content from one copy of this size, so that all portions agree. */
const MEASURED_PIXELS = 400_000

export async function lookEffect({
  layer,
  content,
  reference,
  workshop,
  shot: { gauge, pan } = {},
}: Setting<'recolour' | 'paint'>): Promise<Effect> {
  const [{ results, runtime, observer }, look] = [workshop, await lookIn(reference, workshop)]
  const key = keyOf('look', layer.kind, content.key, reference.hash)
  const measured = (of: Rendering): Promise<Picture> => of.at(wholeOf(withinArea(of, MEASURED_PIXELS)))
  const gauged = gauge?.content ?? content
  const wash = await results.remember(keyOf('wash', gauged.key, reference.hash), async () =>
    washFor(await measured(gauged), look),
  )

  if (layer.kind === 'recolour') {
    const blend = { ...layer.settings, strength: 1 }
    const transform = await results.remember(key, async () =>
      lookTransform(await measured(content), look, runtime, observer, wash),
    )
    return {
      key: keyOf(key, blend),
      stage: 'final',
      at: async (portion, under) => recolourPicture(copyOf(await under()), transform, blend, observer, portion),
    }
  }
  return {
    key: keyOf(key, layer.settings),
    stage: 'final',
    async at(portion) {
      // The coarse stages see the whole picture, whatever part of it is painted.
      const whole = await content.at({ ...portion, ...wholeOf(portion.size) })
      return applyLook(whole, look, { ...layer.settings, ...portion, wash, pan }, runtime, observer)
    },
  }
}
