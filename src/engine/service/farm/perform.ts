/** One unit on a worker, through the very functions that a local run calls. */
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError, messageOf } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import type { Runtime } from '../../nn/runtime'
import { unitPath, Unit, type Render } from '../video/render'
import { ALIAS, renamed } from './aliases'
import { folderOf, ORDER, shelfOf } from './jobs'
import type { Message } from './messages'
import { orderSchema, photoTaskSchema, type FileSchema, type Order, type Receipt } from './orders'
import { makePhoto, type Bench } from './perform-photo'
import { pathIn, readJson, writeJson, type Store } from './store'

/** The alias of each of this machine's paths. */
type Aliases = Map<string, string>

const fileIn = (store: Store, aliases: Aliases): FileSchema =>
  z.string().transform((name) => {
    aliases.set(join(store.root, name), ALIAS.file(name))
    return pathIn(store, name)
  })

/** A long clip's order is large, and is read once for all its units. */
let last: { job: string; order: Order; aliases: Aliases } | undefined

async function orderOf(store: Store, job: string, aliases: Aliases): Promise<Order> {
  if (last?.job !== job) {
    const order = orderSchema(fileIn(store, aliases)).parse(await readJson(store, `${folderOf(job)}/${ORDER}`))
    last = { job, order, aliases: new Map(aliases) }
  }
  for (const [path, alias] of last.aliases) aliases.set(path, alias)
  return last.order
}

async function makeUnit(render: Render, unit: Unit, { runtime, observer }: Bench): Promise<void> {
  const isMade = (): boolean => existsSync(unitPath(render, unit))
  if (isMade()) return
  const { runUnit } = await import('../video/unit')
  await runUnit(render, unit, runtime, observer).catch((error: unknown) => {
    // A worker that was given up for dead may have finished it meanwhile.
    if (!isMade()) throw error
  })
}

async function make(store: Store, { job, task }: Message, aliases: Aliases, bench: Bench): Promise<Receipt['photo']> {
  const [order, shelf] = [await orderOf(store, job, aliases), shelfOf(job, 'results')]
  if (order.kind === 'clip') {
    await makeUnit({ ...order.render, folder: pathIn(store, shelf) }, Unit.parse(task), bench)
    return undefined
  }
  const { input, names } = photoTaskSchema(bench.file).parse(task)
  // Two workers on one unit write different files, and the receipt says whose count.
  const own = randomUUID()
  const files = names.map((name) => `${own}/${name}`)
  const outputs = files.map((file) => join(pathIn(store, shelf), file))
  aliases.set(input, ALIAS.photo)
  outputs.forEach((path, index) => aliases.set(path, ALIAS.result(index)))
  // A photo's progress starts afresh at each stage, so it is only a sign of life.
  const observer: Observer = { ...bench.observer, progress: (now) => bench.observer.progress?.({ ...now, done: 0 }) }
  const outcome = await makePhoto(order, input, outputs, { ...bench, observer })
  if ('error' in outcome) return { error: renamed(messageOf(outcome.error), aliases) }
  const { width, height, seconds } = outcome
  return { files: files.map((file) => `${shelf}/${file}`), width, height, seconds }
}

/** Leaves the unit's results in the store, and then its receipt. */
export async function perform(
  store: Store,
  message: Message,
  runtime: Runtime,
  progress: Observer['progress'],
): Promise<void> {
  const [shelf, receipt] = [shelfOf(message.job, 'receipts'), `${message.name}.json`]
  const isFinished = (): boolean => existsSync(join(store.root, shelf, receipt))
  const [aliases, notes] = [new Map([[store.root, '<store>']]), new Set<string>()]
  const observer: Observer = { progress, note: (note) => notes.add(note) }
  try {
    if (isFinished()) return
    const photo = await make(store, message, aliases, { runtime, observer, file: fileIn(store, aliases) })
    const told = Array.from(notes, (note) => renamed(note, aliases))
    if (!isFinished()) await writeJson(store, shelf, receipt, { photo, notes: told } satisfies Receipt)
  } catch (error) {
    if (error instanceof z.ZodError)
      throw new InputError(`A worker cannot understand this job. Is it another build? ${z.prettifyError(error)}`)
    throw new (error instanceof InputError ? InputError : Error)(renamed(messageOf(error), aliases))
  }
}
