/** What a lane does for the Relief workspace. */
import type { Field, Jobs, ReliefAspect, ReliefView } from '../../../shared/api'
import { maskOfImage } from '../../imaging/coverage'
import { withinSide, type Image } from '../../imaging/image'
import { resize } from '../../imaging/resample'
import { resizePicture } from '../../media/pipeline'
import { sheetOf } from '../../media/sheets'
import { clayOf } from '../../relief/clay'
import type { Piece } from '../../relief/piece'
import { sourceKind } from '../../relief/source'
import type { Reading } from '../../../shared/project'
import { checkResults } from '../project/archive'
import { exportRelief } from '../project/export-relief'
import { inFull, reliefStages, type Finish, type ReliefStages } from '../project/relief'
import type { Workshop } from '../project/rendering'

const SOURCE: Finish = { most: 512, quality: 'draft' }
/** A larger relief is shrunk for the screen. */
const SHOWN_SIDE = 1280

const shrunk = (image: Image): Image => resize(image, withinSide(image, SHOWN_SIDE), 'linear')

function fieldOf({ levels, footprint, ...millimetres }: Piece): Field {
  const [small, inside] = [shrunk(levels), footprint && shrunk(footprint).data]
  const samples = new Float32Array(2 * small.data.length)
  for (let pixel = 0; pixel < small.data.length; pixel++) {
    samples[2 * pixel] = small.data[pixel]
    samples[2 * pixel + 1] = inside ? inside[pixel] : 1
  }
  return { ...millimetres, columns: small.width, rows: small.height, samples: new Uint8Array(samples.buffer) }
}

async function viewOf(stages: ReliefStages, reading: Reading, aspect: ReliefAspect): Promise<ReliefView> {
  const [{ contents }, outline] = [stages, shrunk((await stages.shape.get()).outline)]
  const sheet =
    aspect === 'picture' && 'picture' in contents
      ? sheetOf(await resizePicture(contents.picture, outline))
      : clayOf(shrunk(await stages.normals(aspect === 'picture' ? 'whole' : aspect)), outline)
  return { sheet, outline: maskOfImage(outline), kind: sourceKind(contents, reading) }
}

export function reliefJobsIn(
  workshop: Workshop,
): Pick<Jobs, 'draftRelief' | 'finishRelief' | 'viewSource' | 'exportRelief'> {
  const withPiece = async (
    stages: ReliefStages,
    reading: Reading,
    aspect: ReliefAspect,
  ): Promise<Required<ReliefView>> => ({
    ...(await viewOf(stages, reading, aspect)),
    field: fieldOf(await stages.piece()),
  })
  return {
    draftRelief: async (scene, aspect, most, wet) =>
      withPiece(
        await reliefStages(scene, { most, quality: 'draft' }, { ...workshop, wet }),
        scene.relief.reading,
        aspect,
      ),
    finishRelief: async (scene, aspect) =>
      withPiece(await reliefStages(scene, inFull(scene), workshop), scene.relief.reading, aspect),
    viewSource: async (scene) => viewOf(await reliefStages(scene, SOURCE, workshop), scene.relief.reading, 'whole'),
    async exportRelief(scene, path, product) {
      await checkResults([path], scene.sources, true)
      return (await exportRelief(scene, path, product, workshop)).output
    },
  }
}
