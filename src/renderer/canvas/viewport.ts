/** How a picture sits in a pane: its zoom and place, and which of its pixels are needed to show it so. */
import { refDebounced, useDevicePixelRatio } from '@vueuse/core'
import { computed, reactive, ref, type Ref } from 'vue'
import { grown, relativeTo, rescaled, within } from '../../engine/imaging/areas'
import { clamp, frameOf, scaled, wholeOf, type Rectangle, type Size } from '../../engine/imaging/image'
import type { View } from '../../shared/api'
import type { Point } from '../masks/shapes'

export interface Viewport {
  /** The pane's size. */
  readonly frame: Size
  /** Screen pixels for each of the picture's. */
  readonly zoom: number
  readonly fitted: boolean
  /** The picture's place in the pane, in CSS pixels. */
  readonly box: Rectangle
  /** The whole picture as it fits, then the part in sight if that needs more detail. They lag a gesture. */
  readonly views: View[]
  resize(frame: Size): void
  fit(): void
  /** Keeps what is under `anchor` there. */
  zoomTo(zoom: number, anchor?: Point): void
  step(direction: 1 | -1, anchor?: Point): void
  panBy(x: number, y: number): void
}

const STOPS = [1 / 32, 1 / 16, 1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 2, 3, 4, 6, 8, 12, 16]
const MARGIN = 20
/** Detail is fetched this far past the pane's edge. */
const SURROUND = 64

export function useViewport(size: Readonly<Ref<Size>>): Viewport {
  const { pixelRatio } = useDevicePixelRatio()
  const frame = ref<Size>({ width: 0, height: 0 })
  const [chosen, centre] = [ref<number>(), ref<Point>({ x: 0.5, y: 0.5 })]
  const fitting = computed(() => {
    const room = (side: keyof Size): number => Math.max(16, frame.value[side] - 2 * MARGIN) / size.value[side]
    return Math.min(2, pixelRatio.value * Math.min(room('width'), room('height')))
  })
  const zoom = computed(() => chosen.value ?? fitting.value)

  const box = computed<Rectangle>(() => {
    const whole = scaled(size.value, zoom.value)
    const [width, height] = [whole.width / pixelRatio.value, whole.height / pixelRatio.value]
    const start = (room: number, length: number, middle: number): number => {
      const exact =
        length <= room ? (room - length) / 2 : clamp(room / 2 - middle * length, room - length - MARGIN, MARGIN)
      return Math.round(exact * pixelRatio.value) / pixelRatio.value
    }
    return {
      width,
      height,
      left: start(frame.value.width, width, centre.value.x),
      top: start(frame.value.height, height, centre.value.y),
    }
  })

  const detail = computed<View | undefined>(() => {
    if (fitting.value >= 1 || zoom.value <= fitting.value) return undefined
    const whole = scaled(size.value, Math.min(1, zoom.value))
    const inSight = relativeTo(grown(frameOf(frame.value), SURROUND), box.value)
    return { size: whole, area: within(rescaled(inSight, box.value, whole), frameOf(whole)) }
  })
  const wanted = computed(() =>
    frame.value.width > 0
      ? [wholeOf(scaled(size.value, Math.min(1, fitting.value))), ...(detail.value ? [detail.value] : [])]
      : [],
  )

  /** Puts the point of the picture that is now at `from` at `to`. */
  function move(from: Point, to: Point, next: number | undefined): void {
    const { left, top, width, height } = box.value
    const growth = (next ?? fitting.value) / zoom.value
    centre.value = {
      x: (from.x - left) / width + (frame.value.width / 2 - to.x) / (growth * width),
      y: (from.y - top) / height + (frame.value.height / 2 - to.y) / (growth * height),
    }
    chosen.value = next
  }

  function zoomTo(next: number, anchor = { x: frame.value.width / 2, y: frame.value.height / 2 }): void {
    move(anchor, anchor, clamp(next, Math.min(1, fitting.value / 2), STOPS[STOPS.length - 1]))
  }

  return reactive({
    frame,
    zoom,
    box,
    fitted: computed(() => chosen.value === undefined),
    views: refDebounced(wanted, 40),
    resize: ({ width, height }: Size) => void (frame.value = { width, height }),
    fit: () => void (chosen.value = undefined),
    zoomTo,
    step(direction: 1 | -1, anchor?: Point) {
      const next =
        direction > 0
          ? STOPS.find((stop) => stop > zoom.value * 1.05)
          : STOPS.findLast((stop) => stop < zoom.value / 1.05)
      zoomTo(next ?? zoom.value, anchor)
    },
    panBy: (x: number, y: number) => move({ x: 0, y: 0 }, { x, y }, chosen.value),
  })
}
