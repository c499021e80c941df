/** Writes a finished scene as a picture, a layered PSD or a LUT, as the file's name asks. */
import { extname } from 'node:path'
import { InputError } from '../../../shared/errors'
import { lutFault, mixingOf } from '../../../shared/layers'
import type { ExportSettings } from '../../../shared/parameters'
import type { Scene } from '../../../shared/project'
import { composite } from '../../imaging/compositing'
import { stretched } from '../../imaging/coverage'
import { longSide, wholeOf, withinArea, withLongSide, type Size } from '../../imaging/image'
import { checkpoint } from '../../media/cancellation'
import { writeCube } from '../../media/cube'
import { copyOf, isDeep, withDepth, type Picture } from '../../media/picture'
import { resizePicture } from '../../media/pipeline'
import type { PsdLayer } from '../../media/psd'
import { checkFormat, writePicture } from '../../media/write-picture'
import { lutBetween } from '../../recolour/fit-lut'
import { ANALYSED_PIXELS } from '../../recolour/recolour'
import { evaluate, type Evaluation } from './evaluate'
import type { Rendering, Workshop } from './rendering'

const kindOf = (path: string): string => extname(path).toLowerCase()

/** Throws, before any work is done, if the scene cannot be written under this name. */
export function checkExport({ photo, sources }: Scene, path: string, { size }: ExportSettings): Size {
  const canvas = withLongSide(sources[photo.source], photo.size)
  if (size && size > longSide(canvas))
    throw new InputError(
      `The canvas is ${longSide(canvas)} px long. To export at ${size} px, enlarge it in the studio.`,
    )
  const wanted = withLongSide(canvas, size)
  const fault = kindOf(path) === '.cube' && lutFault(photo)
  if (fault) throw new InputError(fault)
  if (!['.cube', '.psd'].includes(kindOf(path))) checkFormat(path, wanted)
  return wanted
}

type Finisher = (rendering: Rendering) => Promise<Picture>

async function exportPsd(path: string, evaluation: Evaluation, finished: Finisher, workshop: Workshop): Promise<void> {
  const { checkPsd, writePsd } = await import('../../media/psd')
  const photo = await finished(evaluation.photo)
  checkPsd(path, photo, evaluation.steps.length + 1, isDeep(photo))
  const layers: PsdLayer[] = [{ name: 'Photo', picture: photo, blend: 'normal', opacity: 1 }]
  for (const { layer, content, effect } of evaluation.steps) {
    const [{ strength, blend, opacity, mask }, picture] = [mixingOf(layer), copyOf(await finished(effect))]
    if (strength < 1) composite(picture, await finished(content), picture, { strength, blend: 'normal', opacity: 1 })
    const coverage = mask === undefined ? undefined : stretched(await workshop.assets.mask(mask), picture)
    layers.push({ name: layer.name, picture, blend, opacity, mask: coverage })
  }
  const flattened = await finished(evaluation.picture)
  await checkpoint(workshop.observer)
  await writePsd(path, layers, flattened)
}

export async function exportScene(
  scene: Scene,
  path: string,
  settings: ExportSettings,
  workshop: Workshop,
): Promise<Size> {
  const size = checkExport(scene, path, settings)
  const evaluation = await evaluate(scene, 'final', workshop)
  const { canvas, photo, picture } = evaluation
  // A smaller export is the full picture shrunk, so that it is the same picture.
  const finished: Finisher = async (rendering) => {
    const full = await rendering.at({ ...wholeOf(canvas), deep: settings.depth === '16' })
    const resized = await resizePicture(full, size)
    return settings.depth === '8' ? withDepth(resized, false) : resized
  }

  if (kindOf(path) === '.cube') {
    const small = wholeOf(withinArea(canvas, ANALYSED_PIXELS))
    await writeCube(path, lutBetween(await photo.at(small), await picture.at(small)))
  } else if (kindOf(path) === '.psd') await exportPsd(path, evaluation, finished, workshop)
  else await writePicture(path, await finished(picture), settings.keepLocation, workshop.observer)
  return size
}
