/** `impasto learn` and `impasto looks`. */
import type { Command } from 'commander'
import { InputError } from '../shared/errors'
import { LEARN } from '../shared/looks'
import { RUN, settingsFrom } from '../shared/parameters'
import { duration } from '../shared/titles'
import { addParameters } from './options'
import type { Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string; style: string }

const SETTINGS = { ...LEARN, device: RUN.device, force: RUN.force }

const INTERRUPTED = 130

/** The first Ctrl-C asks for an early end. A second ends the command, as the first does any other. */
function stopOnInterrupt(terminal: Terminal): () => boolean {
  let asked = false
  process.on('SIGINT', () => {
    if (asked) process.exit(INTERRUPTED)
    asked = true
    terminal.say('Stopping, with the look as it is so far. Press Ctrl-C again to leave without it.')
  })
  return () => asked
}

async function learn(photos: string[], flags: Flags, terminal: Terminal): Promise<Report> {
  const request = { ...flags, photos, ...settingsFrom(SETTINGS, flags) }
  const [{ learnFiles }, { Runtime }] = await Promise.all([
    import('../engine/service/learn-job'),
    import('../engine/nn/runtime'),
  ])
  // Until there is progress there is nothing to keep, so Ctrl-C ends the command as it does any other.
  let enough: (() => boolean) | undefined
  const progress: Terminal['progress'] = (now) => {
    if (now.stage === 'Learning') enough ??= stopOnInterrupt(terminal)
    terminal.progress(now)
  }
  const observer = { progress, note: terminal.note, preview: terminal.preview }
  const learnt = await learnFiles(
    { ...request, enough: () => enough?.() ?? false },
    new Runtime(request.device),
    observer,
  )
  terminal.say(`Wrote ${learnt.output} (${duration(learnt.seconds)})`)
  if (!learnt.complete) terminal.say('To go on learning it, give the same command with --force.')
  return { json: { results: [learnt], failures: [] } }
}

async function looks(
  given: string | undefined,
  { output, force }: Partial<Flags>,
  terminal: Terminal,
): Promise<Report> {
  const { describeLooks, exportLook } = await import('../engine/service/look-job')
  if (output !== undefined) {
    if (given === undefined) throw new InputError('Say which look to export, as in: impasto looks my.look -o my.onnx')
    await exportLook(given, output, force === true)
    terminal.say(`Wrote ${output}`)
    return { json: { results: [{ output }], failures: [] } }
  }
  const found = await describeLooks(given)
  const lines = found.map(({ id, name, credit, photographic }) =>
    `${id.padEnd(14)} ${name}, for ${photographic ? 'recolour' : 'paint'}. ${credit}`.trim(),
  )
  return { json: { looks: found }, text: lines.join('\n') }
}

export function addLookCommands(program: Command, terminal: Terminal, finish: (report: Report) => void): void {
  addParameters(
    program
      .command('learn')
      .description("learn an exemplar's look once, to give it to any photo in one pass")
      .argument('<photo...>', 'a few photos or clips like those that the look is for')
      .requiredOption('--style <image>', 'the exemplar')
      .requiredOption('-o, --output <file.look>', 'where to save the look')
      .option('--name <text>', "what to call it; without it, the file's name")
      .option('--credit <text>', "whose exemplar it is; without it, what the exemplar's file says")
      .option('--preview <image>', 'keep the first photo here, in the look as it is so far'),
    SETTINGS,
  ).action(async (photos: string[], flags: Flags) => finish(await learn(photos, flags, terminal)))

  addParameters(
    program
      .command('looks')
      .description('list the looks that come with Impasto, or describe or export one')
      .argument('[look]', 'a .look file, or the name of a look that comes with Impasto')
      .option('-o, --output <path>', 'export it as an .onnx model, or its thumbnail as a .jpg'),
    { force: RUN.force },
  ).action(async (given: string | undefined, flags: Flags) => finish(await looks(given, flags, terminal)))
}
