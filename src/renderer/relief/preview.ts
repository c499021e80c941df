/** What is shown of the relief: drafts that follow each slider and stroke as it moves, and then the piece in full. */
import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import { stretched } from '../../engine/imaging/coverage'
import { withinSide } from '../../engine/imaging/image'
import type { ReliefAspect, ReliefView, Report, Stage } from '../../shared/api'
import { messageOf } from '../../shared/errors'
import type { Progress } from '../../shared/job'
import type { ReliefScene } from '../../shared/project'
import { useDocument } from '../document/document'
import { followLatest, untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { usePainting } from '../masks/painting'
import { useDesign } from './design'
import { pacer } from './pace'
import { withMask } from './masks'

/** A finished piece waits this long, in case another change is coming. */
const CALM_MILLISECONDS = 200

export const useReliefPreview = defineStore('relief preview', () => {
  const [document, design, painting, masks] = [useDocument(), useDesign(), usePainting(), useMasks()]
  const aspect = ref<ReliefAspect>('whole')
  const [view, stage] = [shallowRef<Required<ReliefView>>(), ref<Stage>()]
  const [drawing, error, failure, progress] = [ref(false), ref<string>(), ref<string>(), shallowRef<Progress>()]
  /** Counts what has been asked for, so that a draft knows whether it is the latest. */
  let asked = 0
  const paced = pacer()

  const draft = followLatest(async () => {
    const [{ scene }, { wet }, serial] = [design, painting, asked]
    if (!scene) return
    const id = crypto.randomUUID()
    try {
      await masks.stored()
      const relief = wet ? withMask(scene.relief, wet.key, id) : scene.relief
      const drafted = await paced((side) =>
        runJob(
          {},
          'draftRelief',
          { ...scene, relief },
          aspect.value,
          side,
          wet && { id, coverage: stretched(wet.coverage, withinSide(wet.coverage, side)) },
        ),
      )
      if (scene.relief.source === design.relief?.source)
        [view.value, stage.value, error.value] = [drafted, 'draft', undefined]
    } catch (reason) {
      // Half a stroke may well be no shape yet.
      if (!wet) error.value = messageOf(reason)
    }
    if (serial === asked) drawing.value = false
  })

  function redraw(): void {
    asked++
    ;[drawing.value, failure.value, progress.value] = [Boolean(design.scene), undefined, undefined]
    draft()
  }

  async function finish(scene: ReliefScene, signal: AbortSignal): Promise<void> {
    const onReport = (report: Report): void => void ('progress' in report && (progress.value = report.progress))
    const finished = await runJob({ signal, onReport }, 'finishRelief', scene, aspect.value)
    if (!signal.aborted) [view.value, stage.value] = [finished, 'final']
  }

  watch(
    () => design.relief?.source,
    () => ([view.value, stage.value, error.value, aspect.value] = [undefined, undefined, undefined, 'whole']),
  )
  watch([() => design.scene, () => painting.wet, aspect], redraw, { immediate: true })
  painting.onLaid(() => design.scene && redraw())

  const isCalm = (): boolean =>
    !drawing.value && !error.value && !painting.wet && document.project === document.committed
  watch(isCalm, (calm) => {
    const { scene } = design
    if (calm && scene)
      untilStale((signal) => finish(scene, signal), {
        milliseconds: CALM_MILLISECONDS,
        settle: (reason) => (failure.value = reason),
      })
  })

  return { aspect, view, stage, drawing, error, failure, progress, retry: redraw }
})
