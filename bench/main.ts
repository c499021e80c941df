/** npm run bench -- [recolour] [ablation] [paint] [warp] [selection] [looks] [video] [steadiness] [farm] [relief] [studio] [kills] [endurance] [--pairs DIR] [--photo FILE] [--reference FILE] [--art FILE] [--clip FILE|DIR] [--device NAME] */
import { mkdtemp, rm } from 'node:fs/promises'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { quickest, surveyDevices } from '../src/engine/nn/devices'
import { fetchModels } from '../src/engine/service/status'
import { ablateRecolour } from './ablation'
import { benchEndurance } from './endurance'
import { benchFarm } from './farm'
import { prepareInputs } from './inputs'
import { benchKills } from './kills'
import { benchLooks } from './looks'
import { benchRelief } from './relief'
import { benchSelection } from './selection'
import { paintCases, recolourCases, timeCases } from './speed'
import { benchSteadiness } from './steadiness'
import { timeStudio } from './studio'
import { benchVideo } from './video'
import { benchWarp } from './warp'

const text = { type: 'string' } as const
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { photo: text, reference: text, art: text, device: text, pairs: text, clip: text },
})
const wanted = (part: string): boolean => positionals.length === 0 || positionals.includes(part)

await fetchModels({})
const trials = await surveyDevices()
// The CPU runs at its quicker precision, and each working GPU as itself.
const gpus = trials.filter((trial) => 'milliseconds' in trial && !trial.name.startsWith('cpu')).map(({ name }) => name)
const devices = values.device
  ? [values.device]
  : [quickest(trials.filter(({ name }) => name.startsWith('cpu'))).name, ...gpus]
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`)

const folder = await mkdtemp(join(tmpdir(), 'impasto-bench-'))
try {
  const inputs = await prepareInputs(folder, values)
  const passes: boolean[] = []
  for (const device of devices) {
    if (wanted('recolour')) passes.push(await timeCases(recolourCases(inputs), inputs, device))
    if (wanted('paint')) passes.push(await timeCases(paintCases(inputs), inputs, device))
    if (wanted('warp')) passes.push(await benchWarp(inputs, device))
    passes.push(await benchLooks(inputs, device, wanted))
    if (wanted('video')) passes.push(await benchVideo(inputs, device))
    if (wanted('steadiness')) passes.push(await benchSteadiness(inputs, device, values.clip))
    if (wanted('studio')) passes.push(await timeStudio(inputs, device))
  }
  if (wanted('selection')) passes.push(await benchSelection(values.pairs, inputs))
  if (wanted('farm')) passes.push(await benchFarm(inputs, devices[0]))
  if (wanted('relief')) passes.push(await benchRelief(folder, devices[0]))
  if (wanted('kills')) passes.push(await benchKills(folder))
  if (wanted('endurance')) passes.push(await benchEndurance(folder, devices[0]))
  if (wanted('ablation')) passes.push(await ablateRecolour(inputs))
  process.exitCode = passes.every(Boolean) ? 0 : 1
} finally {
  await rm(folder, { recursive: true })
}
