/** `recolour` and `paint` on a farm. */
import type { Farm } from '../../../shared/farm'
import { findLook } from '../../media/look-files'
import type { BatchFiles, BatchObserver, BatchRequest, Outcome } from '../batch'
import { sendPhotos, type Shot } from './send-photos'

/** `outputs` has one for each photo. The other outputs of `files` go with a batch of one. */
export async function sendBatch(
  farm: Farm,
  request: BatchRequest & { look?: string },
  outputs: readonly string[],
  files: BatchFiles,
  observer: BatchObserver,
): Promise<Outcome[]> {
  const { photos, output: title, force } = request
  const [inputs, others] = [files.inputs, files.outputs].map((paths) => paths.filter((path) => path !== undefined))
  // A look that comes with Impasto travels like any other, since a worker reads nothing but the store.
  const given = { ...request, look: request.look && (await findLook(request.look)) }
  const shots = photos.map((photo, index): Shot => ({
    photo,
    outputs: [outputs[index], ...others],
    bring: (sending) => sending.inputs.bring(photo),
  }))
  const order = { kind: files.command, settings: request, given }
  return sendPhotos(farm, { title, order, shots, inputs: [...photos, ...inputs], force }, observer)
}
