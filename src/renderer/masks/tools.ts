/** The tools, and the gesture that each makes of a press, a drag and a release. */
import {
  Brush,
  Eraser,
  Hand,
  Lasso,
  MapPin,
  MousePointerClick,
  PaintBucket,
  Rotate3d,
  SquareDashedBottom,
  WandSparkles,
  ZoomIn,
} from '@lucide/vue'
import type { Component } from 'vue'
import { createCoverage, sampleCoverage, stretched } from '../../engine/imaging/coverage'
import { frameOf, wholeOf, type Rectangle, type Size } from '../../engine/imaging/image'
import type { Coverage, Sheet } from '../../shared/api'
import { boundsOf, flood, gradient, likeness, stamp, sweep, type Dab, type Point, type Wet } from './shapes'

export interface ToolSettings {
  /** The brush's width on the screen. */
  size: number
  hardness: number
  opacity: number
  tolerance: number
}

/** Its methods take the pointer as a dab in the mask's pixels, and return the area that they changed. */
export interface Gesture {
  move(dabs: Dab[]): Rectangle | undefined
  end?(): Rectangle
}

export interface Tool {
  label: string
  keys: string
  icon: Component
  hint: string
  settings: (keyof ToolSettings)[]
  /** The line that is drawn while it is dragged. */
  trace?: 'loop' | 'line'
  /** Whether a click asks the engine what lies there, in place of a gesture. */
  picks?: boolean
  /** Absent if it does not paint. `guide` is the picture under the mask. */
  begin?(wet: Wet, start: Dab, settings: ToolSettings, guide: Sheet): Gesture
}

function rescaled(dab: Dab, from: Size, to: Size): Dab {
  const scale = to.width / from.width
  return { x: dab.x * scale, y: (dab.y * to.height) / from.height, radius: dab.radius * scale }
}

function stroke(
  wet: Wet,
  start: Dab,
  { hardness }: ToolSettings,
  limitFor?: (from: Dab, to: Dab) => Coverage,
): Gesture {
  let last = start
  return {
    move(dabs) {
      const changed = boundsOf([last, ...dabs], wet.coverage)
      // A pen reports far more often than a wide brush needs.
      const spaced = (dab: Dab): boolean => Math.hypot(dab.x - last.x, dab.y - last.y) > dab.radius / 2
      for (const dab of dabs) {
        if (!spaced(dab) && dab !== dabs.at(-1)) continue
        sweep(wet, last, dab, hardness, limitFor?.(last, dab))
        last = dab
      }
      return changed
    },
  }
}

/** Paints only what looks like the colour under the middle of the brush. */
function edgeStroke(wet: Wet, start: Dab, settings: ToolSettings, guide: Sheet): Gesture {
  const [like, limit] = [createCoverage(guide), createCoverage(wet.coverage)]
  return stroke(wet, start, settings, (from, to) => {
    const ends = [from, to].map((dab) => rescaled({ ...dab, radius: dab.radius + 4 }, limit, guide))
    likeness(guide, ends[1], settings.tolerance, like, boundsOf(ends, guide))
    return sampleCoverage(like, wholeOf(limit), limit, boundsOf([from, to], limit))
  })
}

function polygon(size: Size, corners: readonly Point[]): Coverage {
  const context = new OffscreenCanvas(size.width, size.height).getContext('2d', { willReadFrequently: true })!
  for (const { x, y } of corners) context.lineTo(x, y)
  context.fill()
  const [{ data }, shape] = [context.getImageData(0, 0, size.width, size.height), createCoverage(size)]
  for (let pixel = 0; pixel < shape.samples.length; pixel++) shape.samples[pixel] = data[4 * pixel + 3]
  return shape
}

export function stamped(wet: Wet, shape: Coverage): Rectangle {
  stamp(wet, stretched(shape, wet.coverage))
  return frameOf(wet.coverage)
}

const BRUSH: Pick<Tool, 'settings' | 'begin'> = {
  settings: ['size', 'hardness', 'opacity'],
  begin: (wet, start, settings) => stroke(wet, start, settings),
}

const tools = {
  hand: { label: 'Hand', keys: 'H', icon: Hand, hint: 'Drag to move the picture', settings: [] },
  zoom: { label: 'Zoom', keys: 'Z', icon: ZoomIn, hint: 'Click to zoom in, with Alt to zoom out', settings: [] },
  turn: {
    label: 'Turn mesh',
    keys: 'T',
    icon: Rotate3d,
    hint: 'Drag a mesh to choose the side that is carved',
    settings: [],
  },
  pin: {
    label: 'Pins',
    keys: 'P',
    icon: MapPin,
    hint: 'Drag a match to correct it, or click to add a pin. Alt-click removes one',
    settings: [],
  },
  select: {
    label: 'Select',
    keys: 'S',
    icon: MousePointerClick,
    hint: 'Click an object or a material. Click again to add, with Alt to subtract',
    settings: [],
    picks: true,
  },
  brush: { label: 'Brush', keys: 'B', icon: Brush, hint: '', ...BRUSH },
  edge: {
    label: 'Edge-aware brush',
    keys: 'W',
    icon: WandSparkles,
    hint: '',
    settings: ['size', 'hardness', 'tolerance'],
    begin: edgeStroke,
  },
  eraser: { label: 'Eraser', keys: 'E', icon: Eraser, hint: '', ...BRUSH },
  lasso: {
    label: 'Lasso',
    keys: 'L',
    icon: Lasso,
    hint: 'Draw around an area',
    settings: ['opacity'],
    trace: 'loop',
    begin(wet, start) {
      const corners = [start]
      return { move: (dabs) => void corners.push(...dabs), end: () => stamped(wet, polygon(wet.coverage, corners)) }
    },
  },
  fill: {
    label: 'Fill',
    keys: 'G',
    icon: PaintBucket,
    hint: 'Click an area of one colour',
    settings: ['tolerance', 'opacity'],
    begin: (wet, start, { tolerance }, guide) => ({
      move: () => undefined,
      end: () => stamped(wet, flood(guide, rescaled(start, wet.coverage, guide), tolerance)),
    }),
  },
  gradient: {
    label: 'Gradient',
    keys: 'Shift+G',
    icon: SquareDashedBottom,
    hint: 'Drag from full to none',
    settings: ['opacity'],
    trace: 'line',
    begin: (wet, start) => ({
      move(dabs) {
        const end = dabs[dabs.length - 1]
        return end.x === start.x && end.y === start.y ? undefined : stamped(wet, gradient(wet.coverage, start, end))
      },
    }),
  },
} satisfies Record<string, Tool>

export type ToolName = keyof typeof tools
export const TOOLS: Record<ToolName, Tool> = tools
