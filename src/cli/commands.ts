/** The commands and their flags. Each loads the engine only when it runs, and only the part that it needs. */
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { withoutPasswords, type Farm } from '../shared/farm'
import { EXPORT, RUN, settingsFrom } from '../shared/parameters'
import { addFarmCommands } from './farm-commands'
import { addLookCommands } from './look-commands'
import { addParameters } from './options'
import { addPhotoCommands } from './photo-commands'
import { addReliefCommand } from './relief-command'
import { reportBatch, type Report } from './report'
import type { Terminal } from './terminal'
import { addVideoCommands } from './video-commands'

type Flags = Record<string, unknown> & { output: string; farm?: Farm }

export function createProgram(terminal: Terminal, finish: (report: Report) => void): Command {
  const program = new Command('impasto').description(description).version(version).exitOverride()
  program.configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
  const command = (name: string, summary: string): Command => program.command(name).description(summary)

  addPhotoCommands(program, terminal, finish)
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
