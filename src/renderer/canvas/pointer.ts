/** What the pointer does in a pane: pans, zooms, or paints with the tool in hand. */
import { useEventListener, useMagicKeys } from '@vueuse/core'
import { computed, ref, shallowRef, watch, type Ref } from 'vue'
import type { Sheet } from '../../shared/api'
import { untilStale } from '../jobs/following'
import { useClicks } from '../masks/clicks'
import type { Paintable } from '../masks/paintable'
import { usePainting } from '../masks/painting'
import type { Dab, Point } from '../masks/shapes'
import { holdKeys } from './keys'
import type { Viewport } from './viewport'

interface Drag {
  move(event: PointerEvent): void
  end?(): unknown
  cancel?(): void
}

export interface Surface {
  viewport: Viewport
  paintable?: Paintable
  guide?: Sheet
  turntable?: Turntable
}

/** A mesh that can be turned by dragging. */
export interface Turntable {
  /** In degrees. */
  turn(right: number, down: number): void
  commit(): void
  cancel(): void
}

/** A pen at its lightest draws this share of the brush's width. */
const LIGHTEST = 0.15
const DEGREES_A_PIXEL = 0.5

export function usePointer(
  pane: Readonly<Ref<HTMLElement | null>>,
  surface: Surface,
): { cursor: Ref<string>; ring: Ref<Point | undefined>; trace: Ref<Point[]> } {
  const [painting, clicks] = [usePainting(), useClicks()]
  const { space, alt } = useMagicKeys()
  const [drag, hover, trace] = [shallowRef<Drag>(), ref<Point>(), shallowRef<Point[]>([])]
  let lastDab: Dab | undefined

  const panning = computed(() => space.value || painting.toolName === 'hand')
  const hasRing = computed(
    () => !panning.value && Boolean(surface.paintable) && painting.tool.settings.includes('size'),
  )

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = (pane.value as HTMLElement).getBoundingClientRect()
    return { x: clientX - left, y: clientY - top }
  }

  function dabOf(event: PointerEvent): Dab {
    const [{ x, y }, { left, top, width, height }] = [pointOf(event), surface.viewport.box]
    const pressure = event.pointerType === 'pen' ? LIGHTEST + (1 - LIGHTEST) * event.pressure : 1
    return { x: (x - left) / width, y: (y - top) / height, radius: (pressure * painting.settings.size) / 2 / width }
  }

  function follow(start: PointerEvent, by: (x: number, y: number) => void): Drag {
    let last = start
    return {
      move(event) {
        by(event.clientX - last.clientX, event.clientY - last.clientY)
        last = event
      },
    }
  }

  function turn(start: PointerEvent, table: Turntable): Drag {
    const turning = follow(start, (x, y) => table.turn(DEGREES_A_PIXEL * x, DEGREES_A_PIXEL * y))
    return { ...turning, end: () => table.commit(), cancel: () => table.cancel() }
  }

  function paint(start: PointerEvent): Drag | undefined {
    const { paintable, guide } = surface
    const from = (start.shiftKey && hasRing.value && lastDab) || dabOf(start)
    const isEraserEnd = start.button === 5
    const stroke = paintable && guide && painting.begin(paintable, guide, from, start.altKey || isEraserEnd)
    if (!stroke) return undefined
    const move = (event: PointerEvent): void => {
      const coalesced = event.getCoalescedEvents()
      const events = coalesced.length > 0 ? coalesced : [event]
      stroke.move(events.map(dabOf))
      lastDab = dabOf(event)
      const kept = painting.tool.trace === 'loop' ? trace.value : trace.value.slice(0, 1)
      if (painting.tool.trace) trace.value = [...kept, pointOf(event)]
    }
    move(start)
    return { move, end: () => stroke.end(), cancel: painting.abandon }
  }

  function finish(): unknown {
    const ending = drag.value
    ;[drag.value, trace.value] = [undefined, []]
    return ending?.end?.()
  }

  function abandon(): void {
    drag.value?.cancel?.()
    ;[drag.value, trace.value] = [undefined, []]
  }

  useEventListener(pane, 'pointerdown', (event) => {
    if (drag.value || event.button === 2) return
    pane.value?.setPointerCapture(event.pointerId)
    if (panning.value || event.button === 1) drag.value = follow(event, (x, y) => surface.viewport.panBy(x, y))
    else if (painting.toolName === 'turn') drag.value = surface.turntable && turn(event, surface.turntable)
    else if (painting.toolName === 'zoom') surface.viewport.step(event.altKey ? -1 : 1, pointOf(event))
    else if (painting.tool.picks) clicks.click(() => surface.paintable, dabOf(event), event.altKey)
    else drag.value = paint(event)
  })
  useEventListener(pane, 'pointermove', (event) => {
    hover.value = pointOf(event)
    drag.value?.move(event)
  })
  useEventListener(pane, 'pointerup', finish)
  useEventListener(pane, 'pointercancel', abandon)
  useEventListener(pane, 'pointerleave', () => (hover.value = undefined))
  holdKeys(() => drag.value?.end !== undefined, abandon)
  useEventListener(pane, 'dblclick', (event) => {
    if (!panning.value) return
    if (surface.viewport.fitted) surface.viewport.zoomTo(1, pointOf(event))
    else surface.viewport.fit()
  })
  useEventListener(
    pane,
    'wheel',
    (event) => {
      event.preventDefault()
      const { viewport } = surface
      const turn = Math.sign(event.deltaY) * Math.min(25, Math.abs(event.deltaY))
      if (event.ctrlKey || event.metaKey || event.altKey)
        viewport.zoomTo(viewport.zoom * Math.exp(-turn / 100), pointOf(event))
      else viewport.panBy(-event.deltaX, -event.deltaY)
    },
    { passive: false },
  )

  watch(
    () => painting.tool.picks && JSON.stringify(surface.paintable?.picture),
    (wanted) => wanted && untilStale((signal) => clicks.study(surface.paintable as Paintable, signal)),
    { immediate: true },
  )

  const cursor = computed(() => {
    if (panning.value) return drag.value ? 'grabbing' : 'grab'
    if (painting.toolName === 'turn') return surface.turntable ? 'move' : 'not-allowed'
    if (painting.toolName === 'zoom') return alt.value ? 'zoom-out' : 'zoom-in'
    if (painting.toolName === 'pin') return 'default'
    if (clicks.studying) return 'progress'
    return !surface.paintable ? 'not-allowed' : hasRing.value ? 'none' : 'crosshair'
  })
  return { cursor, trace, ring: computed(() => (hasRing.value ? hover.value : undefined)) }
}
