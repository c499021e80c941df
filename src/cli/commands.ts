/** The commands and their flags. Each loads the engine only when it runs, and only the part that it needs. */
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { RECOLOUR, RUN, settingsFrom, type Parameters } from '../shared/parameters'
import { addParameters } from './options'
import { reportBatch, type Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string }

export function createProgram(terminal: Terminal, finish: (report: Report) => void): Command {
  const program = new Command('impasto').description(description).version(version).exitOverride()
  const command = (name: string, summary: string): Command => program.command(name).description(summary)
  const overPhotos = (name: string, summary: string): Command =>
    command(name, summary)
      .argument('<photo...>', 'JPEG, PNG, TIFF, WebP, AVIF or HEIC')
      .requiredOption('-o, --output <path>', 'a .jpg, .png, .tif, .webp or .avif file, or a folder/ for several')
  const withSettings = (target: Command, parameters: Parameters): Command =>
    addParameters(target, { ...parameters, ...RUN })

  withSettings(
    overPhotos('recolour', "give photos a reference's colour and light")
      .alias('recolor')
      .option('--style <image>', 'the reference photo')
      .option('--stylized <image>', "another tool's result, to be made photographic; in place of --style")
      .option('--mask <image>', 'regions painted on the photo')
      .option('--style-mask <image>', 'the same regions painted on the reference')
      .option('--lut <file.cube>', 'also write the lookup table that best matches the result'),
    RECOLOUR,
  ).action(async (photos: string[], flags: Flags) => {
    const request = { ...flags, photos, ...settingsFrom({ ...RECOLOUR, ...RUN }, flags) }
    const [{ recolourFiles }, { Runtime }] = await Promise.all([
      import('../engine/service/recolour-job'),
      import('../engine/nn/runtime'),
    ])
    finish(await reportBatch(terminal, (observer) => recolourFiles(request, new Runtime(request.device), observer)))
  })

  command('models', 'show which pretrained models are on this computer')
    .option('--fetch', 'download all that is missing, to work offline later')
    .action(async (flags: Flags) => finish(await (await import('./status')).models(flags.fetch === true, terminal)))

  command('doctor', 'check the installation, and time each device').action(async () =>
    finish(await (await import('./status')).doctor()),
  )

  for (const each of program.commands) each.option('--json', 'print the outcome as one JSON object')
  return program
}
