/** How each shot of a render is made, at which frames it stops for a key, and what must be ready before its frames. */
import { holds, type Span } from '../../../shared/clips'
import type { Render, Unit } from './render'

export type Outline = Omit<Render, 'folder'>

/** Frames from one stop to the next. A stop within `CROWDED` of a painted key or of a shot's end is left out. */
export const STRETCH = 16
const CROWDED = 4
/** Each key is started from the last, but for one in this many frames, so that a long shot can be shared out. */
const CHAIN = 8 * STRETCH

export const overlapOf = (a: Span, b: Span): Span => ({
  start: Math.max(a.start, b.start),
  end: Math.min(a.end, b.end),
})

/** The whole shots that `span` has frames of. */
export function shotsIn({ cuts, source }: Outline, span: Span): Span[] {
  return [0, ...cuts]
    .map((start, place) => ({ start, end: cuts.at(place) ?? source.times.length }))
    .filter(({ start, end }) => start < span.end && end > span.start)
}

export const keysIn = ({ keys }: Outline, shot: Span): Render['keys'] => keys.filter(({ frame }) => holds(shot, frame))

/** From the artist's keys, from keys that are painted here, or frame by frame. */
export function wayOf(render: Outline, shot: Span): 'given keys' | 'own keys' | 'each frame' {
  const { styling, stabilize } = render
  if (!styling || keysIn(render, shot).length > 0) return 'given keys'
  return stabilize && (styling.kind === 'paint' || (styling.kind === 'layers' && styling.painted))
    ? 'own keys'
    : 'each frame'
}

/** The frames of a shot that have keys, from the last that `span` needs before it to the first after it. */
export function stopsOf(render: Outline, shot: Span, span = shot): number[] {
  const given = keysIn(render, shot).map(({ frame }) => frame)
  const stops = new Set(given.length > 0 ? given : [shot.start, shot.end - 1])
  const fixed = [...stops]
  for (let stop = STRETCH * Math.ceil(shot.start / STRETCH); stop < shot.end; stop += STRETCH)
    if (fixed.every((other) => Math.abs(other - stop) > CROWDED)) stops.add(stop)
  const all = [...stops].sort((a, b) => a - b)
  const [first = 0, last = Infinity] = [
    all.findLast((stop) => stop <= span.start),
    all.find((stop) => stop >= span.end - 1),
  ]
  return all.filter((stop) => stop >= first && stop <= last)
}

/** The artist's keys on either side of a frame, within its shot. */
export function keysAround(render: Outline, shot: Span, index: number): Render['keys'] {
  const keys = keysIn(render, shot)
  return [keys.findLast(({ frame }) => frame < index), keys.find(({ frame }) => frame > index)].filter((key) => !!key)
}

/** Walks from `start` to the farthest of `frames` on each side. */
function walksFrom(kind: Unit['kind'], start: number, frames: readonly number[]): Unit[] {
  const ends = [Math.min, Math.max].map((farther) => frames.reduce((a, b) => farther(a, b), start))
  return ends.filter((end) => end !== start).map((end) => ({ kind, start, end }))
}

function trailsOf(render: Outline, shot: Span): Unit[] {
  const keys = keysIn(render, shot).map(({ frame }) => frame)
  const between = stopsOf(render, shot, render.span).filter((stop) => !keys.includes(stop))
  return keys.flatMap((key, place) => {
    const reach = { start: keys[place - 1] ?? 0, end: keys[place + 1] ?? Infinity }
    return walksFrom(
      'trails',
      key,
      between.filter((stop) => holds(reach, stop)),
    )
  })
}

function chainsOf(render: Outline, shot: Span): Unit[] {
  const chains = new Map<number, Unit>()
  for (const stop of stopsOf(render, shot, render.span)) {
    // A shot's last frame stays with the chain before it.
    const start = Math.max(
      shot.start,
      CHAIN * Math.floor(Math.max(0, stop - Number(stop === shot.end - 1) * (CROWDED + 1)) / CHAIN),
    )
    const first = start - shot.start > CROWDED ? start : shot.start
    chains.set(first, { kind: 'keys', start: first, end: stop + 1 })
  }
  return [...chains.values()]
}

/** In two stages, of which either may be empty. */
export function groundworkOf(render: Outline, shot: Span): [Unit[], Unit[]] {
  const [{ styling, span }, way] = [render, wayOf(render, shot)]
  if (way === 'given keys') return [trailsOf(render, shot), []]
  const needed = overlapOf(shot, { start: span.start - CHAIN - STRETCH, end: span.end + 2 * STRETCH })
  const [sheet, pans]: Unit[] = [
    { kind: 'sheet', ...shot },
    { kind: 'pans', start: shot.start, end: needed.end },
  ]
  const keys = way === 'own keys' ? chainsOf(render, shot) : []
  if (styling?.kind === 'grade') return [[sheet], []]
  if (styling?.kind === 'look') return [[sheet, pans], []]
  if (styling?.kind !== 'layers') return [keys, []]
  const moving = styling.masked && holds(shot, styling.frame) ? [needed.start, needed.end - 1] : []
  return [[...walksFrom('masks', styling.frame, moving), ...(styling.looks ? [pans] : [])], keys]
}

/** The groundwork of one kind that has something for frame `index`, and that began at `from` if that is given. */
export function groundworkFor(render: Outline, shot: Span, kind: Unit['kind'], index: number, from?: number): Unit {
  const reaches = ({ start, end }: Unit): boolean =>
    kind === 'trails' || kind === 'masks' ? (index - start) * (index - end) <= 0 : holds({ start, end }, index)
  return groundworkOf(render, shot)
    .flat()
    .find((unit) => unit.kind === kind && reaches(unit) && unit.start === (from ?? unit.start)) as Unit
}
