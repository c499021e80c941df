/** `impasto models` and `impasto doctor`. */
import type { ModelState } from '../engine/nn/model-store'
import { diagnose, fetchModels, modelStates } from '../engine/service/status'
import type { Report } from './report'
import type { Terminal } from './terminal'

function describeModel({ name, licence, folder, url, bytes, verifiedBytes }: ModelState): string {
  const megabytes = (count: number): string => (count / 1e6).toFixed(0)
  const state =
    verifiedBytes === bytes
      ? 'ready'
      : `${megabytes(verifiedBytes)} of ${megabytes(bytes)} MB here; the rest is fetched when needed`
  return `${name} (${licence}): ${state}\n  kept in ${folder}\n  from ${url}`
}

export async function models(fetch: boolean, terminal: Terminal): Promise<Report> {
  if (fetch) await fetchModels(terminal)
  const states = await modelStates()
  return { json: { models: states }, text: states.map(describeModel).join('\n') }
}

export async function doctor(): Promise<Report> {
  const diagnosis = await diagnose()
  const { versions, cache, devices, chosen } = diagnosis
  const lines = [
    Object.entries(versions)
      .map((entry) => entry.join(' '))
      .join(', '),
    `Cache: ${cache}`,
    '\nDevices, with their time on a test network',
    ...devices.map(
      (trial) =>
        `${trial.name === chosen ? '*' : ' '} ${trial.name.padEnd(12)} ${'fault' in trial ? trial.fault : `${trial.milliseconds.toFixed(1)} ms`}`,
    ),
    '\nModels',
    ...diagnosis.models.map(describeModel),
  ]
  return { json: diagnosis, text: lines.join('\n'), exitCode: devices.some((trial) => 'milliseconds' in trial) ? 0 : 1 }
}
