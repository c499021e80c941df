/** `impasto relief`. */
import type { Command } from 'commander'
import type { DetailRequest } from '../engine/service/relief-details'
import type { ReliefRequest } from '../engine/service/relief-job'
import { InputError } from '../shared/errors'
import { METHOD, RUN, settingsFrom } from '../shared/parameters'
import {
  RELIEF_AUTOMATIC,
  RELIEF_FRAME,
  RELIEF_LAYER,
  RELIEF_PICTURE,
  RELIEF_SOLID,
  RELIEF_SPLIT,
  RELIEF_SURFACE,
  RELIEF_VIEW,
  type ViewSettings,
} from '../shared/relief'
import { addParameters, flagOf } from './options'
import { wrote, type Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string; view?: string; detail?: string[] }

const TARGET = { ...RELIEF_FRAME, ...RELIEF_PICTURE }
const RESULT = {
  ...RELIEF_AUTOMATIC,
  ...RELIEF_SPLIT,
  ...RELIEF_SURFACE,
  ...RELIEF_SOLID,
  quality: {
    ...METHOD.quality,
    help: 'fine refines transferred detail with VGG, and meshes more closely; draft less so',
  },
  seed: METHOD.seed,
  device: RUN.device,
  force: RUN.force,
}
const LAYER = { ...RELIEF_LAYER, detailAs: { ...RELIEF_PICTURE.as, help: 'what the source of detail holds' } }
/** The flags that belong to a layer of detail. Each is given once for all layers, or once for each. */
const OF_A_LAYER = ['mask', 'detailMask', 'detailView', ...Object.keys(LAYER)]

function viewFrom(text: string = '0,0'): ViewSettings {
  const angles = text.split(',').map((angle) => (angle.trim() === '' ? NaN : Number(angle)))
  if (angles.length < 2 || angles.length > 3 || angles.some(Number.isNaN))
    throw new InputError(`A view is two or three angles in degrees, such as 30,10 or 30,10,-5, not "${text}".`)
  return settingsFrom(RELIEF_VIEW, { yaw: angles[0], pitch: angles[1], roll: angles[2] })
}

function detailsFrom(flags: Flags): DetailRequest[] {
  const sources = flags.detail ?? []
  if (flags.autoMasks && sources.length === 0)
    throw new InputError('--auto-masks goes with --detail, a source of detail.')
  const lists = OF_A_LAYER.filter((name) => name in flags).map((name) => [name, flags[name] as unknown[]] as const)
  for (const [name, { length }] of lists) {
    if (sources.length === 0) throw new InputError(`${flagOf(name)} goes with --detail, a source of detail.`)
    if (length > 1 && length !== sources.length)
      throw new InputError(`Give ${flagOf(name)} once, or once for each --detail in the same order.`)
  }
  return sources.map((source, index) => {
    const own = Object.fromEntries(lists.map(([name, values]) => [name, values[index] ?? values[0]]))
    const { mask, detailMask, detailView } = own as Partial<Record<string, string>>
    const { detailAs, ...settings } = settingsFrom(LAYER, own)
    const reading = { ...settingsFrom(RELIEF_PICTURE), as: detailAs, ...viewFrom(detailView) }
    return { source, mask, sourceMask: detailMask, reading, ...settings }
  })
}

async function run(target: string, flags: Flags, terminal: Terminal): Promise<Report> {
  const start = performance.now()
  const { device, ...settings } = settingsFrom({ ...TARGET, ...RESULT }, flags)
  const request: ReliefRequest = { ...flags, ...settings, ...viewFrom(flags.view), target, details: detailsFrom(flags) }
  const [{ reliefFiles }, { Runtime }] = await Promise.all([
    import('../engine/service/relief-job'),
    import('../engine/nn/runtime'),
  ])
  const written = await reliefFiles(request, new Runtime(device), terminal)
  const seconds = (performance.now() - start) / 1000
  terminal.say(wrote({ ...written, seconds }))
  return { json: { results: [{ target, ...written, seconds }], failures: [] } }
}

export function addReliefCommand(program: Command, terminal: Terminal, finish: (report: Report) => void): void {
  const command = program
    .command('relief')
    .description('make a bas-relief from a mesh, a normal map, a height map or a picture')
    .argument('<target>', 'an OBJ, STL, PLY, glTF, GLB or 3MF mesh, or a picture')
    .requiredOption('-o, --output <path>', 'a .stl, .3mf, .obj or .glb solid, or a 16-bit .png or .tif height map')
    .option('--normals <file.png>', 'also write the composed normals')
    .option('--structure-layer <file.png>', 'also write the normals of the large forms')
    .option('--detail-layer <file.png>', 'also write the normals of the detail')
    .option('--outline <image>', 'a mask, white on the figure')
    .option('--view <yaw,pitch[,roll]>', 'turns a mesh, in degrees; without it, it is seen from +z with +y up')
  addParameters(command, TARGET)
    .option('--detail <source>', 'a mesh or picture to take detail from; repeat it to stack layers')
    .option('--mask <image>', 'white where the target takes the detail')
    .option('--detail-mask <image>', 'white where the source gives it')
    .option('--detail-view <yaw,pitch[,roll]>', 'turns a source that is a mesh')
  addParameters(addParameters(command, LAYER), RESULT)

  for (const option of command.options.filter((each) => ['detail', ...OF_A_LAYER].includes(each.attributeName()))) {
    const parse = option.parseArg?.bind(option) ?? String
    option.argParser((text, earlier: unknown[] = []) => [...earlier, parse(text, undefined)])
  }
  command.action(async (target: string, flags: Flags) => finish(await run(target, flags, terminal)))
}
