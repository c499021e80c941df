/** The commands and their flags. Each loads the engine only when it runs, and only the part that it needs. */
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { InputError } from '../shared/errors'
import { withoutPasswords, type Farm } from '../shared/farm'
import { EXPORT, PAINT, RECOLOUR, REGIONS, RUN, settingsFrom, type Parameters } from '../shared/parameters'
import { PAINT_GEOMETRY } from '../shared/warp'
import { addFarmCommands } from './farm-commands'
import { addLookCommands, lookOption, paintByLook, recolourByLook } from './look-commands'
import { addParameters } from './options'
import { addReliefCommand } from './relief-command'
import { reportBatch, type Report } from './report'
import type { Terminal } from './terminal'
import { addVideoCommands } from './video-commands'
import { defineWarpCommand } from './warp-command'

type Flags = Record<string, unknown> & { output: string; farm?: Farm }

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

export function createProgram(terminal: Terminal, finish: (report: Report) => void): Command {
  const program = new Command('impasto').description(description).version(version).exitOverride()
  program.configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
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
      .addOption(lookOption())
      .option('--stylized <image>', "another tool's result, to be made photographic; in place of --style")
      .option('--mask <image>', 'regions painted on the photo')
      .option('--style-mask <image>', 'the same regions painted on the reference')
      .option('--lut <file.cube>', 'also write the lookup table that best matches the result'),
    { ...REGIONS, ...RECOLOUR },
  ).action(async (photos: string[], flags: Flags) => {
    const request = { ...flags, photos, ...settingsFrom({ ...REGIONS, ...RECOLOUR, ...RUN }, flags) }
    if (typeof flags.look === 'string') return finish(await recolourByLook({ ...request, look: flags.look }, terminal))
    const { recolourFiles } = await import('../engine/service/recolour-job')
    finish(
      await reportBatch(terminal, request.device, (runtime, observer) => recolourFiles(request, runtime, observer)),
    )
  })

  withSettings(
    overPhotos('paint', "paint photos in an exemplar's texture")
      .option('--style <image>', 'the exemplar; repeat it to blend several', collect)
      .addOption(lookOption())
      .option('--weight <number>', "each exemplar's share of a blend, in the same order", collect)
      .option('--mask <image>', 'regions painted on the photo')
      .option('--style-mask <image>', 'the same regions painted on each exemplar, in the same order', collect)
      .option('--protect <image>', "a mask, white where the photo's detail must stay")
      .option('--geometry <image>', 'a shape exemplar, to warp each photo to first'),
    { ...REGIONS, ...PAINT, ...PAINT_GEOMETRY },
  )
    .option('--no-auto-regions', 'match no regions, even where --geometry and --style are one picture')
    .action(async (photos: string[], flags: Flags & Partial<Record<'style' | 'weight' | 'styleMask', string[]>>) => {
      const { style: styles = [], weight = [], styleMask: styleMasks = [] } = flags
      const request = {
        ...flags,
        photos,
        styles,
        weights: weight.map(Number),
        styleMasks,
        ...settingsFrom({ ...PAINT, ...PAINT_GEOMETRY, ...RUN }, flags),
      }
      if (typeof flags.look === 'string') return finish(await paintByLook({ ...request, look: flags.look }, terminal))
      if (styles.length === 0)
        throw new InputError('Give either --style, an exemplar, or --look, a look that was learnt.')
      const { paintFiles } = await import('../engine/service/paint-job')
      finish(await reportBatch(terminal, request.device, (runtime, observer) => paintFiles(request, runtime, observer)))
    })

  defineWarpCommand(overPhotos('warp', "give photos an exemplar's shapes"), terminal, finish)
  addLookCommands(program, terminal, finish)
  addVideoCommands(program, terminal, finish)
  addReliefCommand(program, terminal, finish)

  const RENDER = { ...EXPORT, ...RUN }
  addParameters(
    command('render', 'export a saved project, exactly as the studio would')
      .argument('<project>', 'an .impasto file')
      .requiredOption(
        '-o, --output <path>',
        'a picture, .psd, .cube, clip or solid file, or a folder/ for several photos or frames',
      )
      .option('--photo <name>', 'only this photo, by its file name or its place in the filmstrip')
      .option('--clip', "the clip's frames, in a project that has photos too")
      .option('--relief', "the relief's height map, in a project that has photos too"),
    RENDER,
  ).action(async (project: string, flags: Flags) => {
    const request = { ...flags, project, ...settingsFrom(RENDER, flags) }
    const { renderProject } = await import('../engine/service/render-job')
    finish(
      await reportBatch(terminal, request.device, (runtime, observer) => renderProject(request, runtime, observer)),
    )
  })

  addFarmCommands(program, terminal, finish)

  addParameters(
    command('studio', 'open the studio')
      .argument('[project]', 'an .impasto file')
      .option('--browser', 'serve it to a browser, and print its address'),
    { device: RUN.device },
  ).action(async (project: string | undefined, flags: Flags) => {
    const request = { project, browser: flags.browser === true, device: settingsFrom(RUN, flags).device }
    await (await import('./studio')).openStudio(request, terminal, finish)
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
