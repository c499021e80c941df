/** `impasto worker` and `impasto farm`, and the flags that send other commands' work to a farm. */
import type { Command } from 'commander'
import { InputError } from '../shared/errors'
import { WORKER, type Farm, type FarmState } from '../shared/farm'
import { settingsFrom } from '../shared/parameters'
import { dateInWords } from '../shared/titles'
import { addParameters } from './options'
import type { Report } from './report'
import { printable, type Terminal } from './terminal'

type Flags = Record<string, unknown>

const SENDERS = ['recolour', 'paint', 'video', 'render']

const addFarmOptions = (command: Command): Command =>
  command
    .option('--queue <address>', "a farm's Redis server, as redis://host:port; without it, IMPASTO_QUEUE")
    .option('--store <folder>', "the farm's shared folder, as this computer has it mounted")

function farmOf(flags: Flags): Farm {
  const { queue = process.env.IMPASTO_QUEUE, store } = flags as Partial<Farm>
  if (!queue || !store)
    throw new InputError('A farm needs both --store, its shared folder, and --queue or IMPASTO_QUEUE, its address.')
  return { queue, store }
}

/** Turns a sender's two flags into the `farm` of its request. The variable alone sends nothing. */
function takeFarm(command: Command, terminal: Terminal): void {
  const flags = command.opts()
  if (flags.queue === undefined && flags.store === undefined) return
  const onJob: Farm['onJob'] = (id, resumed) =>
    terminal.say(
      `${resumed ? 'Attached to' : 'Sending'} job ${id}. Ctrl-C leaves it running, and the same command attaches again.\nTo stop it, give impasto farm --cancel ${id} the same --queue and --store.`,
    )
  command.setOptionValue('farm', { ...farmOf(flags), onJob })
}

async function work(flags: Flags, terminal: Terminal): Promise<Report> {
  const farm = farmOf(flags)
  const settings = settingsFrom(WORKER, flags)
  const told = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve))
  const { startWorker } = await import('../engine/service/farm/worker')
  const leave = await startWorker(farm, settings, (line) => terminal.say(`${new Date().toISOString()} ${line}`))
  await told
  await leave()
  // A server that is away would be tried for ever.
  setTimeout(() => process.exit(), 500).unref()
  return { json: {} }
}

function linesOf({ workers, jobs }: FarmState): string[] {
  return [
    `Workers: ${workers.length}`,
    ...workers.map(({ host, units, fault }) => `  ${host} ${fault ?? `takes ${units} at once`}`),
    `Jobs: ${jobs.length}`,
    ...jobs.map(
      ({ id, title, host, began, finished }) =>
        `  ${id}  ${title}, from ${host} on ${dateInWords(began)}; units finished: ${finished}`,
    ),
  ]
}

async function inspect(flags: Flags & { cancel?: string }, terminal: Terminal): Promise<Report> {
  const farm = farmOf(flags)
  const { cancel } = flags
  const { cancelJob, checkFarm } = await import('../engine/service/farm/link')
  if (cancel !== undefined) {
    await cancelJob(farm, cancel)
    terminal.say(`Cancelled job ${cancel}`)
    return { json: { cancelled: cancel } }
  }
  const state = await checkFarm(farm)
  return { json: state, text: printable(linesOf(state).join('\n')) }
}

/** To be called after the commands that can send their work have been added. */
export function addFarmCommands(program: Command, terminal: Terminal, finish: (report: Report) => void): void {
  for (const sender of program.commands.filter((command) => SENDERS.includes(command.name())))
    addFarmOptions(sender).hook('preAction', () => takeFarm(sender, terminal))

  addParameters(
    addFarmOptions(program.command('worker').description("do a farm's work on this computer, until it is stopped")),
    WORKER,
  ).action(async (flags: Flags) => finish(await work(flags, terminal)))

  addFarmOptions(program.command('farm').description("list a farm's workers and jobs, or cancel a job"))
    .option('--cancel <job>', 'stop its workers, and remove it from the store')
    .action(async (flags: Flags) => finish(await inspect(flags, terminal)))
}
