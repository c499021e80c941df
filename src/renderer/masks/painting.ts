/** Painting on whichever mask a workspace offers: the tool in hand, the wet stroke, and changes to a whole mask. */
import { createEventHook } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef } from 'vue'
import { createCoverage, stretched } from '../../engine/imaging/coverage'
import { frameOf, longSide, type Rectangle } from '../../engine/imaging/image'
import type { Coverage, Sheet } from '../../shared/api'
import { useMasks } from './masks'
import type { Paintable } from './paintable'
import { isSame, yielding, type Dab, type Wet } from './shapes'
import { stamped, TOOLS, type ToolName, type ToolSettings } from './tools'

/** Takes dabs as shares of the picture's width and height, and their radii as shares of its width. */
export interface Stroke {
  move(dabs: Dab[]): void
  end(): Promise<void>
}

export const usePainting = defineStore('painting', () => {
  const masks = useMasks()
  const toolName = ref<ToolName>('hand')
  const settings = reactive<ToolSettings>({ size: 64, hardness: 0.5, opacity: 1, tolerance: 0.2 })
  const [subtracting, overlaid] = [ref(false), ref(false)]
  /** Whether there are pictures in sight that take pins. */
  const pinnable = ref(false)
  /** What the Mask menu acts on. */
  const active = shallowRef<Paintable>()
  const wet = shallowRef<{ key: string; coverage: Coverage }>()
  /** Counts the strokes that were given up, after which a picture must be drawn without them. */
  const abandoned = ref(0)
  const laid = createEventHook<Rectangle>()

  async function store(target: Paintable, label: string, coverage: Coverage): Promise<void> {
    const replaced = new Map<string, string>()
    for (const id of target.rivals) {
      const rival = stretched(masks.peek(id) ?? (await masks.load(id)), coverage)
      const left = yielding(rival, coverage)
      if (left !== rival) replaced.set(id, masks.keep(left))
    }
    // A region that has been erased is as one that was never painted.
    const isVoid = !target.whole && isSame(coverage, createCoverage(coverage))
    target.store(label, isVoid ? undefined : masks.keep(coverage), replaced)
  }

  const enlarged = (mask: Coverage, { size }: Paintable): Coverage =>
    longSide(mask) < longSide(size) ? stretched(mask, size) : mask

  async function transform(label: string, change: (mask: Coverage) => Coverage, target = active.value): Promise<void> {
    if (!target) return
    const mask = target.mask
      ? await masks.load(target.mask)
      : (target.found ?? createCoverage(target.size, target.whole ? 255 : 0))
    await store(target, label, change(enlarged(mask, target)))
  }

  function abandon(): void {
    wet.value = undefined
    abandoned.value++
  }

  const dry = (target: Paintable, label: string, coverage: Coverage): Promise<void> =>
    store(target, label, coverage).finally(() => (wet.value = undefined))

  /** Fresh paint over `mask`, which is the target's own if it has one. */
  function wetOver(target: Paintable, mask: Coverage | undefined, erasing: boolean, opacity = 1): Wet {
    // On a layer with no mask yet, a brush shows it only where it paints, and an eraser hides it only there.
    const original = enlarged(
      mask ?? target.found ?? createCoverage(target.size, erasing && target.whole ? 255 : 0),
      target,
    )
    return { original, coverage: { ...original, samples: original.samples.slice() }, erasing, opacity }
  }

  /** Paints or erases a whole shape at once. The mask grows no larger than the shape, until a brush needs it to. */
  async function lay(target: Paintable, shape: Coverage, erasing: boolean): Promise<void> {
    const paint = wetOver({ ...target, size: shape }, target.mask ? await masks.load(target.mask) : undefined, erasing)
    const changed = stamped(paint, shape)
    if (isSame(paint.coverage, paint.original)) return
    // Shown wet for a frame, since storing it sets the whole window and the engine to work.
    wet.value = { key: target.key, coverage: paint.coverage }
    void laid.trigger(changed)
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
    await dry(target, TOOLS.select.label, paint.coverage)
  }

  /** `from` is where the stroke starts, and `reversed` turns painting into erasing and back. */
  function begin(target: Paintable, guide: Sheet, from: Dab, reversed: boolean): Stroke | undefined {
    const tool = TOOLS[toolName.value]
    const erasing = (toolName.value === 'eraser' || subtracting.value) !== reversed
    const mask = target.mask ? masks.peek(target.mask) : undefined
    if ((target.mask && !mask) || !tool.begin) return undefined
    const paint = wetOver(target, mask, erasing, tool.settings.includes('opacity') ? settings.opacity : 1)
    const { original, coverage } = paint
    const placed = ({ x, y, radius }: Dab): Dab => ({
      x: x * coverage.width,
      y: y * coverage.height,
      radius: radius * coverage.width,
    })
    const gesture = tool.begin(paint, placed(from), settings, guide)

    const show = (changed: Rectangle | undefined): void => {
      if (!changed) return
      const isFirst = wet.value?.coverage !== coverage
      if (isFirst) wet.value = { key: target.key, coverage }
      const hidesRest = isFirst && !target.mask && target.whole && !erasing
      void laid.trigger(hidesRest ? frameOf(coverage) : changed)
    }
    return {
      move: (dabs) => show(gesture.move(dabs.map(placed))),
      async end() {
        show(gesture.end?.())
        if (isSame(coverage, original)) return abandon()
        await dry(target, tool.label, coverage)
      },
    }
  }

  /** Whether the tool in hand changes masks. */
  const paints = computed(() => TOOLS[toolName.value].begin !== undefined || TOOLS[toolName.value].picks === true)

  return {
    toolName,
    paints,
    tool: computed(() => TOOLS[toolName.value]),
    settings,
    subtracting,
    overlaid,
    pinnable,
    active,
    wet,
    abandoned,
    onLaid: laid.on,
    begin,
    lay,
    transform,
    takeUpBrush: () => void (paints.value || (toolName.value = 'brush')),
    putDown: () => void (paints.value && (toolName.value = 'hand')),
    abandon,
  }
})
