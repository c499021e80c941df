/** Which provider and precision to compute on, chosen by checking and timing each on this machine. */
import { readFile } from 'node:fs/promises'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { InputError, messageOf } from '../../shared/errors'
import type { DeviceName } from '../../shared/parameters'
import { cacheFolder, writeCached } from './cache'
import { floatLayers, type Filter, type Layers } from './convnet'
import { int8Layers } from './convnet-int8'
import { ANY, input, type Tensor } from './graph'
import { mean } from './ops'
import { toFloat } from './quantised'
import { openSession, type Backend } from './session'

export interface Device extends Backend {
  name: Exclude<DeviceName, 'auto' | 'cpu'>
  layers: Layers
}

const gpu = (name: Device['name'], provider: string = name): Device => ({
  name,
  provider,
  rewrite: true,
  layers: floatLayers,
})
export const CPU_FLOAT: Device = { name: 'cpu-float32', provider: 'cpu', rewrite: true, layers: floatLayers }
export const CPU_INT8: Device = { name: 'cpu-int8', provider: 'cpu', rewrite: false, layers: int8Layers() }
export const CPU_INT7: Device = { ...CPU_INT8, name: 'cpu-int7', layers: int8Layers({ narrow: true }) }
const GPUS = [gpu('webgpu'), gpu('directml', 'dml'), gpu('coreml'), gpu('cuda')]
export const DEVICES = [CPU_FLOAT, CPU_INT8, CPU_INT7, ...GPUS]

/** A device's time on the test network, or why it is not used. */
export type Trial = { name: Device['name'] } & ({ milliseconds: number } | { fault: string })

/** Its weights and activations are as large as 8 bits allow, which overflows CPUs that sum byte products in 16 bits. */
function testNetwork(layers: Layers): Tensor {
  const averaging = (inputs: number): Filter => ({
    inputs,
    outputs: 128,
    weights: new Float32Array(128 * inputs * 9).fill(1 / (inputs * 9)),
    bias: new Float32Array(128),
    ranges: Array<number>(128).fill(1),
  })
  const image = layers.enter(input('image', [1, ANY, ANY, 3]))
  const output = [3, 128, 128].reduce((x, inputs) => layers.convolve(x, averaging(inputs), 0), image)
  return mean(toFloat(layers.rows(layers.pool(layers.pool(output)))))
}

const TEST_LEVEL = 0.8
const TEST_SIDES = [14, 38, 102]

/** Gives up as soon as a small picture takes over `limit`, so a software GPU costs little to rule out. */
async function trial(device: Device, limit = Infinity): Promise<Trial> {
  const { name, layers } = device
  try {
    const session = await openSession({ level: testNetwork(layers) }, device)
    try {
      let milliseconds = Infinity
      for (const side of TEST_SIDES) {
        const image = { data: new Float32Array(side * side * 3).fill(TEST_LEVEL), shape: [1, side, side, 3] }
        milliseconds = Infinity
        for (let repeat = 0; repeat < 3; repeat++) {
          const start = performance.now()
          const { level } = await session.run({ image })
          milliseconds = Math.min(milliseconds, performance.now() - start)
          if (!(Math.abs(level.data[0] - TEST_LEVEL) < 0.02)) return { name, fault: 'gives wrong results here' }
        }
        if (milliseconds > limit) return { name, fault: 'slower than the CPU: a software driver or a weak GPU' }
      }
      return { name, milliseconds }
    } finally {
      await session.release()
    }
  } catch (error) {
    return { name, fault: `not available (${messageOf(error).split('\n')[0].slice(-100).trim()})` }
  }
}

const timeOf = (result: Trial): number => ('milliseconds' in result ? result.milliseconds : Infinity)

export function quickest(trials: readonly Trial[]): Device {
  const [best] = trials.toSorted((a, b) => timeOf(a) - timeOf(b))
  return DEVICES.find(({ name }) => name === best?.name) ?? CPU_FLOAT
}

const recordPath = (): string => join(cacheFolder(), 'devices.json')

/** A record holds for one processor and one week, so that a new driver is noticed. */
const recordKey = (): string => `${cpus()[0]?.model} ${Math.floor(Date.now() / (7 * 86_400_000))}`

/** Tries every device, and records the result for later runs. */
export async function surveyDevices(): Promise<Trial[]> {
  const trials = [await trial(CPU_FLOAT), await trial(CPU_INT8)]
  if ('fault' in trials[1]) trials.push(await trial(CPU_INT7))
  // The record only saves time, so a read-only cache is no reason to stop.
  const record = (): Promise<void> =>
    writeCached(recordPath(), JSON.stringify({ [recordKey()]: trials })).catch(() => {})
  // Recorded before the GPUs too: a driver that crashes the process then does so only once.
  await record()
  const limit = timeOf(trials[0])
  for (const device of GPUS) trials.push(await trial(device, limit))
  await record()
  return trials
}

async function knownTrials(): Promise<Trial[]> {
  const recorded = await readFile(recordPath(), 'utf8')
    .then((text) => (JSON.parse(text) as Record<string, Trial[] | undefined>)[recordKey()])
    .catch(() => undefined)
  return recorded ?? surveyDevices()
}

export async function chooseDevice(wanted: DeviceName): Promise<Device> {
  const named = DEVICES.find(({ name }) => name === wanted)
  if (named && named !== CPU_INT8) return named
  const trials = await knownTrials()
  if (!named) return quickest(wanted === 'cpu' ? trials.filter(({ name }) => name.startsWith('cpu')) : trials)
  if (trials.some((result) => result.name === wanted && 'fault' in result)) {
    throw new InputError('This processor does not compute rightly in 8 bits. Use the device "cpu".')
  }
  return named
}
