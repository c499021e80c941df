/** Mixes a plate's layers again in the window, so that sliders and strokes are followed without asking the engine. */
import { LRUCache } from 'lru-cache'
import { composite } from '../../engine/imaging/compositing'
import { createCoverage, sampleCoverage } from '../../engine/imaging/coverage'
import { frameOf, type Rectangle } from '../../engine/imaging/image'
import type { Coverage, Sheet } from '../../shared/api'
import { mixingOf, shownLayers } from '../../shared/layers'
import type { Photo } from '../../shared/project'
import { clampedSamples, createSheet } from '../canvas/sheets'
import type { Plate } from './plates'

export interface LiveState {
  photo: Photo
  /** Undefined for a mask that has not loaded yet. */
  maskOf(id: string): Coverage | undefined
  /** A layer's mask as it is being painted. */
  wet?: { layer: string; coverage: Coverage }
  /** By layer, effects that are still being computed, at the plate's size. */
  glimpses: ReadonlyMap<string, Sheet>
}

/** Gives the picture. With `part`, only that is right, and only the wet mask may have changed since the last call. */
export type Mixer = (state: LiveState, part?: Rectangle) => Sheet

function overRows(
  sheet: Sheet,
  { left, top, width, height }: Rectangle,
  visit: (start: number, end: number) => void,
): void {
  for (let y = top; y < top + height; y++) visit(4 * (y * sheet.width + left), 4 * (y * sheet.width + left + width))
}

/** Stands in for a recolouring of content that has changed: the same change of colour, made to the new content. */
function shift(into: Sheet, effect: Sheet, from: Sheet, to: Sheet, part: Rectangle): Sheet {
  const [result, colours, before, after] = [clampedSamples(into), effect.samples, from.samples, to.samples]
  overRows(into, part, (start, end) => {
    for (let at = start; at < end; at++) result[at] = colours[at] + after[at] - before[at]
  })
  return into
}

/** A small recolouring's change, made to the sharp content. */
function changed(into: Sheet, content: Sheet, halved: Sheet, part: Rectangle): Sheet {
  const [result, before, change] = [clampedSamples(into), content.samples, halved.samples]
  overRows(into, part, (start, end) => {
    for (let at = start; at < end; at++) result[at] = before[at] + 2 * change[at] - 255
  })
  return into
}

/** Fresh memory is slow to touch, so plates of one size share two sheets to work in. */
const scratch = new LRUCache<string, Sheet[], Sheet>({
  max: 3,
  memoMethod: (_, __, { context }) => [createSheet(context), createSheet(context)],
})

export function mixerFor({ view, photo, layers }: Plate): Mixer {
  const sampled = new Map<string, { mask: Coverage; coverage: Coverage }>()

  function coverageOf(layer: string, mask: Coverage, part?: Rectangle): Coverage {
    const kept = sampled.get(layer)
    if (kept?.mask === mask && !part) return kept.coverage
    // A wet mask starts as a copy of the dry one, so only the part that was painted differs.
    const coverage = sampleCoverage(mask, view, kept?.coverage ?? createCoverage(view.area), kept && part)
    sampled.set(layer, { mask, coverage })
    return coverage
  }

  return (state, part) => {
    const area = part ?? frameOf(photo)
    let content = photo
    for (const layer of shownLayers(state.photo)) {
      const [drawn, mixing] = [layers.get(layer.id), mixingOf(layer)]
      const [wet, glimpse] = [state.wet?.layer === layer.id, state.glimpses.get(layer.id)]
      const mask = wet ? state.wet?.coverage : mixing.mask === undefined ? undefined : state.maskOf(mixing.mask)
      if (!wet && sampled.get(layer.id)?.mask !== mask) sampled.delete(layer.id)
      const isSettled =
        !wet && !glimpse && content === drawn?.content && JSON.stringify(mixing) === JSON.stringify(drawn.mixing)
      let effect = glimpse ?? drawn?.effect
      if (isSettled || !effect || (mixing.mask && !mask)) {
        content = drawn?.composite ?? content
        continue
      }
      const [result, shifted] = scratch.memo(`${photo.width} ${photo.height}`, { context: photo })
      if (glimpse && layer.kind === 'recolour') effect = changed(shifted, content, effect, area)
      else if (drawn && layer.kind === 'recolour' && content !== drawn.content)
        effect = shift(shifted, effect, drawn.content, content, area)
      composite(result, content, effect, mixing, mask && coverageOf(layer.id, mask, wet ? area : undefined), area)
      content = result
    }
    return content
  }
}
