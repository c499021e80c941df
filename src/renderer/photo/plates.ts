/** Asks the engine for the views of a scene, layer by layer, and for no pixels that the window already has. */
import { LRUCache } from 'lru-cache'
import { ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue'
import type { Report, Shapes, Sheet, Stage, View } from '../../shared/api'
import { mixingOf, type Mixing } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'

export interface DrawnLayer {
  content: Sheet
  effect: Sheet
  composite: Sheet
  /** How the engine made the composite from the other two. */
  mixing: Mixing
  shapes?: Shapes
}

/** One view of a scene as the engine drew it. */
export interface Plate {
  scene: Scene
  view: View
  stage: Stage
  photo: Sheet
  layers: Map<string, DrawnLayer>
}

/** With all its layers. */
export const pictureOn = ({ photo, layers }: Plate): Sheet => [...layers.values()].at(-1)?.composite ?? photo

export interface Plates {
  /** The whole picture, then the detail if there is one. */
  plates: ShallowRef<Plate[]>
  drawing: Ref<boolean>
  error: Ref<string | undefined>
  redraw: () => void
}

const sheets = new LRUCache<string, Sheet>({ maxSize: 300e6, sizeCalculation: ({ samples }) => samples.length })

async function drawPlate(
  scene: Scene,
  view: View,
  signal: AbortSignal,
  onReport?: (report: Report) => void,
): Promise<Plate> {
  await useMasks().stored()
  const held = new Map(sheets.entries())
  const drawing = await runJob({ signal, onReport }, 'draw', scene, view, [...held.keys()])
  const sheetFor = (key: string): Sheet => {
    const sheet = drawing.sheets[key] ?? held.get(key)
    sheets.set(key, sheet)
    return sheet
  }
  const plate: Plate = { scene, view, stage: drawing.stage, photo: sheetFor(drawing.photo), layers: new Map() }
  let content = plate.photo
  for (const layer of scene.photo.layers) {
    const keys = drawing.layers.find(({ id }) => id === layer.id)
    if (!keys) continue
    plate.layers.set(layer.id, {
      content,
      effect: sheetFor(keys.effect),
      composite: sheetFor(keys.composite),
      mixing: mixingOf(layer),
      shapes: keys.shapes,
    })
    content = sheetFor(keys.composite)
  }
  return plate
}

export function usePlates(
  scene: () => Scene | undefined,
  views: () => View[],
  onReport?: (report: Report) => void,
): Plates {
  const plates = shallowRef<Plate[]>([])
  const [drawing, error, revision] = [ref(false), ref<string>(), ref(0)]

  async function draw(wanted: Scene, signal: AbortSignal): Promise<void> {
    const [overview, detail] = views()
    const whole = await drawPlate(wanted, overview, signal, onReport)
    signal.throwIfAborted()
    plates.value = detail ? [whole, ...plates.value.slice(1)] : [whole]
    const closer = detail && (await drawPlate(wanted, detail, signal))
    signal.throwIfAborted()
    if (closer) plates.value = [whole, closer]
  }

  watch(
    [scene, () => JSON.stringify(views()), revision],
    ([wanted]) => {
      if (plates.value[0]?.scene.photo.id !== wanted?.photo.id) plates.value = []
      ;[drawing.value, error.value] = [Boolean(wanted), undefined]
      if (!wanted || views().length === 0) return
      untilStale((signal) => draw(wanted, signal), {
        settle: (failure) => ([drawing.value, error.value] = [false, failure]),
      })
    },
    { immediate: true },
  )
  return { plates, drawing, error, redraw: () => void revision.value++ }
}
