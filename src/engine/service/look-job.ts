/** Using a look, from files to files. */
import { extname } from 'node:path'
import { InputError } from '../../shared/errors'
import { applyLook, lookTransform } from '../looks/apply'
import { checkOutputs, writeOutput } from '../media/files'
import type { Look } from '../media/look'
import { findLook, readLook, shippedLooks, type ShippedLook } from '../media/look-files'
import type { Runtime } from '../nn/runtime'
import { checkSize, densityFor, sizeFor } from '../paint/sizes'
import { runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
import { checkBlend, recolourBatch, type Fit, type Recolouring } from './recolour-batch'
import { reshaperFor, type Posing } from './sitters'

export interface LookRequest extends BatchRequest {
  /** A `.look` file, or the id of a shipped look. */
  look: string
}

export async function paintWithLook(
  request: LookRequest & Posing,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  checkSize(request)
  const path = await findLook(request.look)
  const look = await readLook(path)
  if (look.photographic)
    throw new InputError(`${request.look} is a photographic look, with no marks to paint. Use it with recolour.`)
  const prepare = async (): Promise<Method> => {
    const reshape = await reshaperFor(request, runtime, observer)
    return async (original, name, own) => {
      const { photo } = await reshape({ photo: original }, name, own)
      const size = sizeFor(request, photo, name, own)
      const painting = await applyLook(photo, look, { ...request, size }, runtime, own)
      return { ...painting, density: densityFor(request, photo) }
    }
  }
  return runBatch(request, { command: 'paint', inputs: [path, request.geometry], outputs: [] }, prepare, observer)
}

export async function recolourWithLook(
  request: LookRequest & Recolouring,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  checkBlend(request)
  const path = await findLook(request.look)
  const prepare = async (): Promise<Fit> => {
    const look = await readLook(path)
    return (photo, _, own) => lookTransform(photo, look, runtime, own)
  }
  return recolourBatch(request, [path], prepare, observer)
}

export type LookSummary = ShippedLook & Pick<Look, 'name' | 'credit' | 'photographic'>

/** The look that is `given`, or else all the shipped ones. */
export async function describeLooks(given?: string): Promise<LookSummary[]> {
  const wanted = given === undefined ? await shippedLooks() : [{ id: given, path: await findLook(given) }]
  return Promise.all(
    wanted.map(async (each) => {
      const { name, credit, photographic } = await readLook(each.path)
      return { ...each, name, credit, photographic }
    }),
  )
}

/** Writes a look's networks as ONNX, or its thumbnail. */
export async function exportLook(given: string, output: string, force: boolean): Promise<void> {
  const extension = extname(output).toLowerCase()
  if (!['.onnx', '.jpg', '.jpeg'].includes(extension))
    throw new InputError(`Cannot write ${output}: its name must end in .onnx, or in .jpg for the thumbnail.`)
  const path = await findLook(given)
  await checkOutputs([output], [path], force)
  const [look, { lookToOnnx }] = await Promise.all([readLook(path), import('../looks/export')])
  await writeOutput(output, Buffer.from(extension === '.onnx' ? lookToOnnx(look) : look.thumbnail))
}
