/** What is shown of the selected photo: a draft at once, which then refines by itself until it is what would be exported. */
import { until } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { longSide, wholeOf, withinArea } from '../../engine/imaging/image'
import type { Report, Sheet, Stage } from '../../shared/api'
import type { Progress } from '../../shared/job'
import { sceneKey } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { useViewport } from '../canvas/viewport'
import { untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { usePainting } from '../masks/painting'
import { useNotices } from '../shell/notices'
import { usePlates } from './plates'
import { canvasOf, useSelection } from './selection'

/** A glimpse of a refinement must be at least this large to be better than the draft. */
const SHARP_ENOUGH = 480

/** A gesture is followed with no more pixels than these. */
const LIVE_PIXELS = 250_000

const workOf = (scene: Scene | undefined): string | undefined => scene && sceneKey(scene, 'work')

export const usePreview = defineStore('preview', () => {
  const [selection, notices] = [useSelection(), useNotices()]
  const viewport = useViewport(computed(() => (selection.scene ? canvasOf(selection.scene) : { width: 1, height: 1 })))
  const [glimpses, progress] = [shallowRef<ReadonlyMap<string, Sheet>>(), shallowRef<Progress>()]
  const [refining, failure, attempt] = [ref(false), ref<string>(), ref(0)]
  /** The picture as the overview last showed it. */
  const shown = shallowRef<Sheet>()

  /** Showing a glimpse would hold up a stroke or a slider. */
  const isInHand = (): boolean => Boolean(usePainting().wet) || selection.photo !== selection.scene?.photo
  const told = new Set<string>()
  const listener = (smallest: number) => (report: Report) => {
    if ('progress' in report) progress.value = report.progress
    if ('glimpse' in report && longSide(report.glimpse) >= smallest && !isInHand())
      glimpses.value = new Map(glimpses.value).set(report.layer, report.glimpse)
    if ('note' in report && !told.has(report.note)) {
      told.add(report.note)
      notices.note(report.note)
    }
  }
  const followed = shallowRef<Scene>()
  const { plates, drawing, error, redraw } = usePlates(
    () => followed.value ?? selection.scene,
    () =>
      followed.value
        ? viewport.views.slice(0, 1).map(({ size }) => wholeOf(withinArea(size, LIVE_PIXELS)))
        : viewport.views,
    listener(0),
  )
  // Each drawing of a gesture is let finish. Cancelling it for the next would show nothing until the gesture ended.
  watch([() => selection.live, drawing], ([live, busy]) => (!live || !busy) && (followed.value = live))
  const poorMatches = computed(() =>
    (selection.scene?.photo.layers ?? []).filter(({ id }) => plates.value.at(0)?.layers.get(id)?.shapes?.poor),
  )
  watch(poorMatches, (layers) => {
    for (const { reference = '' } of layers)
      listener(0)({
        note: `${selection.sources[reference]?.name} has too little in common with this photo, so only pins will move it`,
      })
  })
  const work = computed(() => workOf(selection.scene))
  watch([plates, work], () => ([glimpses.value, progress.value] = [undefined, undefined]), { flush: 'sync' })
  watch(
    () => selection.photo?.id,
    () => viewport.fit(),
  )

  async function refine(scene: Scene, signal: AbortSignal): Promise<void> {
    for (const stage of ['preview', 'final'] satisfies Stage[]) {
      await runJob({ signal, onReport: listener(SHARP_ENOUGH) }, 'refine', scene, stage)
      redraw()
    }
  }

  // It starts once the draft is on the screen, and so never delays it.
  watch([work, () => workOf(plates.value[0]?.scene), attempt], ([wanted, drawn]) => {
    refining.value = wanted !== undefined && wanted === drawn && plates.value[0].stage !== 'final'
    failure.value = undefined
    if (refining.value)
      untilStale((signal) => refine(selection.scene as Scene, signal), {
        settle: (reason) => ([refining.value, failure.value] = [false, reason]),
      })
  })

  /** Lets an export wait for the same work that is being done for the screen, and not do it twice. */
  async function share(scene: Scene, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<void> {
    const aborted = ref(signal.aborted)
    signal.addEventListener('abort', () => (aborted.value = true))
    const stop = watch(progress, (now) => now && onProgress(now))
    await until(() => !aborted.value && refining.value && work.value === workOf(scene)).toBe(false)
    stop()
  }

  function retry(): void {
    redraw()
    attempt.value++
  }

  return {
    viewport,
    plates,
    glimpses,
    shown,
    progress,
    drawing,
    refining,
    /** Why there is no picture, and why it is no further refined. */
    error,
    failure,
    stage: computed(() => (workOf(plates.value[0]?.scene) === work.value ? plates.value[0]?.stage : undefined)),
    share,
    retry,
  }
})
