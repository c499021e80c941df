/** Writes a project's relief as a solid, a height map or a normal map. */
import type { ReliefProduct } from '../../../shared/api'
import type { ReliefScene } from '../../../shared/project'
import { checkMapName, writeMap } from '../../media/write-map'
import { normalMapOf } from '../../relief/tilts'
import { checkPieceName, writePiece, type Written } from '../relief-output'
import { inFull, reliefStages } from './relief'
import type { Workshop } from './rendering'

export async function exportRelief(
  scene: ReliefScene,
  path: string,
  product: ReliefProduct,
  workshop: Workshop,
): Promise<Written> {
  ;(product === 'piece' ? checkPieceName : checkMapName)(path)
  const stages = await reliefStages(scene, inFull(scene), workshop)
  if (product === 'piece') {
    const piece = await stages.piece()
    workshop.observer.progress?.({ stage: 'Writing', done: 0.75 })
    return writePiece(path, piece, scene.relief.settings.quality, workshop.observer)
  }
  const map = normalMapOf(await stages.normals(product))
  await writeMap(path, map)
  return { output: path, width: map.width, height: map.height }
}
