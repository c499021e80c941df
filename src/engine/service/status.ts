/** The state of the installation: its models and its devices. */
import manifest from '../../../resources/models/manifest.json'
import { MODELS, type Model } from '../../shared/api'
import type { Observer } from '../../shared/job'
import { cacheFolder } from '../nn/cache'
import { quickest, surveyDevices, type Trial } from '../nn/devices'
import { loadParts, modelState, type ModelState } from '../nn/model-store'
import { loadOnnxRuntime } from '../nn/session'

export function modelStates(): Promise<ModelState[]> {
  return Promise.all(Object.values(manifest).map(modelState))
}

export async function fetchModels(observer: Observer, names: readonly Model[] = MODELS): Promise<void> {
  for (const name of names) await loadParts(manifest[name], manifest[name].parts, observer)
}

export interface Diagnosis {
  versions: Record<string, string>
  cache: string
  devices: Trial[]
  chosen: string
  models: ModelState[]
}

export async function diagnose(): Promise<Diagnosis> {
  const [{ default: sharp }, { env }] = await Promise.all([import('sharp'), loadOnnxRuntime()])
  const versions = { node: process.versions.node, onnxruntime: env.versions.common, libvips: sharp.versions.vips }
  const devices = await surveyDevices()
  return { versions, cache: cacheFolder(), devices, chosen: quickest(devices).name, models: await modelStates() }
}
