/** `impasto recolour`, `paint` and `warp`: the commands that work through a list of photos. */
import { Option, type Command } from 'commander'
import type { Runtime } from '../engine/nn/runtime'
import type { BatchObserver, Outcome } from '../engine/service/batch'
import { InputError } from '../shared/errors'
import { PAINT, RECOLOUR, REGIONS, RUN, settingsFrom, type RunSettings } from '../shared/parameters'
import { PAINT_GEOMETRY, WARP } from '../shared/warp'
import { addParameters } from './options'
import { reportBatch, type Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string; look?: string }
type PaintFlags = Flags & Partial<Record<'style' | 'weight' | 'styleMask', string[]>>
type Job<Request> = (request: Request, runtime: Runtime, observer: BatchObserver) => Promise<Outcome[]>

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

/** A look has its exemplar built in, and knows no regions. */
const NOT_WITH_A_LOOK = ['style', 'stylized', 'weight', 'mask', 'styleMask', 'autoRegions', 'protect']

const lookOption = (): Option =>
  new Option('--look <look>', 'a .look file, or a name from `impasto looks`; in place of --style').conflicts(
    NOT_WITH_A_LOOK,
  )

function run<Request extends RunSettings>(job: Job<Request>, request: Request, terminal: Terminal): Promise<Report> {
  return reportBatch(terminal, request.device, (runtime, observer) => job(request, runtime, observer))
}

async function recolour(photos: string[], { look, ...flags }: Flags, terminal: Terminal): Promise<Report> {
  const request = { ...flags, photos, ...settingsFrom({ ...REGIONS, ...RECOLOUR, ...RUN }, flags) }
  if (look === undefined) return run((await import('../engine/service/recolour-job')).recolourFiles, request, terminal)
  return run((await import('../engine/service/look-job')).recolourWithLook, { ...request, look }, terminal)
}

async function paint(photos: string[], { look, ...flags }: PaintFlags, terminal: Terminal): Promise<Report> {
  const { style: styles = [], weight = [], styleMask: styleMasks = [] } = flags
  // Regions are left unset if no flag names them, for the job to choose.
  const settings = settingsFrom({ ...PAINT, ...PAINT_GEOMETRY, ...RUN }, flags)
  const request = { ...flags, photos, styles, weights: weight.map(Number), styleMasks, ...settings }
  if (look !== undefined)
    return run((await import('../engine/service/look-job')).paintWithLook, { ...request, look }, terminal)
  if (styles.length === 0) throw new InputError('Give either --style, an exemplar, or --look, a look that was learnt.')
  return run((await import('../engine/service/paint-job')).paintFiles, request, terminal)
}

async function warp(photos: string[], flags: Flags & { geometry: string }, terminal: Terminal): Promise<Report> {
  const request = { ...flags, photos, ...settingsFrom({ ...WARP, ...RUN }, flags) }
  return run((await import('../engine/service/warp-job')).warpFiles, request, terminal)
}

export function addPhotoCommands(program: Command, terminal: Terminal, finish: (report: Report) => void): void {
  const overPhotos = (name: string, summary: string): Command =>
    program
      .command(name)
      .description(summary)
      .argument('<photo...>', 'JPEG, PNG, TIFF, WebP, AVIF or HEIC')
      .requiredOption('-o, --output <path>', 'a .jpg, .png, .tif, .webp or .avif file, or a folder/ for several')

  addParameters(
    overPhotos('recolour', "give photos a reference's colour and light")
      .alias('recolor')
      .option('--style <image>', 'the reference photo')
      .addOption(lookOption())
      .option('--stylized <image>', "another tool's result, to be made photographic; in place of --style")
      .option('--mask <image>', 'regions painted on the photo')
      .option('--style-mask <image>', 'the same regions painted on the reference')
      .option('--lut <file.cube>', 'also write the lookup table that best matches the result'),
    { ...REGIONS, ...RECOLOUR, ...RUN },
  ).action(async (photos: string[], flags: Flags) => finish(await recolour(photos, flags, terminal)))

  addParameters(
    overPhotos('paint', "paint photos in an exemplar's texture")
      .option('--style <image>', 'the exemplar; repeat it to blend several', collect)
      .addOption(lookOption())
      .option('--weight <number>', "each exemplar's share of a blend, in the same order", collect)
      .option('--mask <image>', 'regions painted on the photo')
      .option('--style-mask <image>', 'the same regions painted on each exemplar, in the same order', collect)
      .option('--protect <image>', "a mask, white where the photo's detail must stay")
      .option('--geometry <image>', 'a shape exemplar, to warp each photo to first'),
    { ...REGIONS, ...PAINT, ...PAINT_GEOMETRY, ...RUN },
  )
    .option('--no-auto-regions', 'match no regions, even where --geometry and --style are one picture')
    .action(async (photos: string[], flags: PaintFlags) => finish(await paint(photos, flags, terminal)))

  addParameters(
    overPhotos('warp', "give photos an exemplar's shapes")
      .requiredOption('--geometry <image>', 'the shape exemplar')
      .option('--field <file.flo>', 'also write, for each pixel of the result, the way to what it shows of the photo'),
    { ...WARP, ...RUN },
  ).action(async (photos: string[], flags: Flags & { geometry: string }) => finish(await warp(photos, flags, terminal)))
}
