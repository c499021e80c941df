/** Using a look, from files to files. */
import { extname } from 'node:path'
import { InputError } from '../../shared/errors'
import type { RecolourSettings } from '../../shared/parameters'
import { applyLook, lookTransform } from '../looks/apply'
import { writeCube } from '../media/cube'
import { checkOutputs, writeOutput } from '../media/files'
import type { Look } from '../media/look'
import { findLook, readLook, shippedLooks, type ShippedLook } from '../media/look-files'
import type { Runtime } from '../nn/runtime'
import { checkSize, densityFor, sizeFor } from '../paint/sizes'
import { recolourPicture } from '../recolour/apply'
import { checkBlend, lutFor } from '../recolour/request'
import { runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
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
      const painting = await applyLook(
        photo,
        look,
        { ...request, size: sizeFor(request, photo, name, own) },
        runtime,
        own,
      )
      return { ...painting, density: densityFor(request, photo) }
    }
  }
  return runBatch(request, { command: 'paint', inputs: [path, request.geometry], outputs: [] }, prepare, observer)
}

export async function recolourWithLook(
  request: LookRequest & RecolourSettings & { lut?: string },
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  checkBlend(request)
  const path = await findLook(request.look)
  const { lut } = request
  let table: Float32Array | undefined
  const prepare = async (): Promise<Method> => {
    const look = await readLook(path)
    return async (photo, _, own) => {
      const transform = await lookTransform(photo, look, runtime, own)
      if (lut) table = await lutFor(photo, transform, request)
      return recolourPicture(photo, transform, request, own)
    }
  }
  const outcomes = await runBatch(request, { command: 'recolour', inputs: [path], outputs: [lut] }, prepare, observer)
  if (lut && table && 'output' in outcomes[0]) await writeCube(lut, table)
  return outcomes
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
