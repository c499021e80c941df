/** The pins of the selected warp layer. */
import { clamp } from '../../engine/imaging/image'
import { distance, facing, type Pin, type Place } from '../../shared/warp'
import { useSelection } from './selection'

export type End = keyof Pin

/** As part of a gesture, which is one step of history once it is given a `label`. */
export function changePins(recipe: (pins: Pin[]) => unknown, label?: string): void {
  useSelection().changeLayer((layer) => {
    if (layer.kind === 'warp' && layer.reference) recipe((layer.pins[layer.reference] ??= []))
  }, label)
}

export const withinFrame = ({ x, y }: Place): Place => ({ x: clamp(x, 0, 1), y: clamp(y, 0, 1) })

/** A pin with one end at `place`, and the other where the `known` pairs near it suggest, so that it moves little. */
export function pinAt(end: End, place: Place, known: readonly Pin[], flipped: boolean): Pin {
  const other: End = end === 'onPhoto' ? 'onExemplar' : 'onPhoto'
  const shift = { x: 0, y: 0, weight: 1e-9 }
  for (const pair of known) {
    const weight = 1 / (1e-6 + distance(pair[end], place) ** 4)
    shift.x += weight * (pair[other].x - facing(pair[end], flipped).x)
    shift.y += weight * (pair[other].y - pair[end].y)
    shift.weight += weight
  }
  const guess = withinFrame({
    x: facing(place, flipped).x + shift.x / shift.weight,
    y: place.y + shift.y / shift.weight,
  })
  return end === 'onPhoto' ? { onPhoto: place, onExemplar: guess } : { onPhoto: guess, onExemplar: place }
}
