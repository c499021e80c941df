/** Photos on a farm, one to a unit. Each result is written as it comes, and a bad photo is reported and passed over. */
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../shared/errors'
import type { Farm } from '../../../shared/farm'
import { hashOfFiles } from '../../media/checksum'
import { checkOutputs, writeOutput } from '../../media/files'
import { pacer } from '../../style/pace'
import type { BatchObserver, Outcome } from '../batch'
import { ALIAS, type Aliases } from './aliases'
import { readReceipt, runErrands, type Errand } from './follow'
import { finishedIn, type Job } from './jobs'
import { withLink, type Link } from './link'
import { orderSchema, type PhotoTask } from './orders'
import { identify, placeOrder, withJob, type Sending, type Work } from './sending'
import { pathIn, plain } from './store'

export interface Shot {
  /** As the user knows it. */
  photo: string
  /** Its result, and then any other file that is made with it. */
  outputs: readonly string[]
  /** Puts its input in the store, and gives its name there. */
  bring(sending: Sending, name: string): Promise<string>
}

export interface Shoot extends Omit<Work, 'outputs'> {
  order: unknown
  shots: readonly Shot[]
  force: boolean
}

const nameOf = (index: number): string => `photo-${index}`

/** The outputs that an earlier run of this job wrote, and that are still as it wrote them. */
async function writtenBy(
  { store }: Link,
  job: Job,
  shots: readonly Shot[],
  observer: BatchObserver,
): Promise<string[]> {
  const [finished, written] = [await finishedIn(store, job.id), [] as string[]]
  for (const [index, { outputs }] of shots.entries()) {
    const { photo } = finished.has(nameOf(index)) ? await readReceipt(store, job.id, nameOf(index)) : {}
    if (!photo || 'error' in photo) continue
    for (const [at, output] of outputs.entries()) {
      const paths = existsSync(output) ? [output, pathIn(store, photo.files[at])] : []
      const [ours, theirs] = await Promise.all(paths.map((path) => hashOfFiles([path], observer)))
      if (ours && ours === theirs) written.push(output)
    }
  }
  return written
}

function errandOf(
  sending: Sending,
  shot: Shot,
  name: string,
  written: Set<string>,
  end: (as: Outcome) => void,
): Errand {
  const { photo, outputs } = shot
  const aliases: Aliases = [[ALIAS.photo, photo], ...outputs.map((path, at) => [ALIAS.result(at), path] as const)]
  return {
    name,
    title: photo,
    weight: 1,
    aliases,
    async task(): Promise<PhotoTask | undefined> {
      try {
        return { input: await shot.bring(sending, name), names: outputs.map((path) => plain(basename(path))) }
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        end({ photo, error })
        return undefined
      }
    },
    async collect({ photo: made }, named) {
      if (!made) throw new Error(`The worker left no account of ${photo}.`)
      if ('error' in made) return end({ photo, error: new InputError(named(made.error)) })
      const { files, ...figures } = made
      for (const [at, output] of outputs.entries())
        if (!written.has(output)) await writeOutput(output, await readFile(pathIn(sending.store, files[at])))
      end({ photo, output: outputs[0], ...figures })
    },
  }
}

export function sendPhotos(farm: Farm, shoot: Shoot, observer: BatchObserver): Promise<Outcome[]> {
  return withLink(farm, async (link) => {
    // The schema leaves out all that workers are not to know, such as the farm's address.
    const [{ shots, inputs, force }, order] = [shoot, orderSchema(z.string()).parse(shoot.order)]
    const outputs = shots.flatMap((shot) => shot.outputs)
    const identity = await identify(link, { ...shoot, outputs, settings: [order, shoot.settings] })
    const written = new Set(identity.earlier && (await writtenBy(link, identity.earlier, shots, observer)))
    const unwritten = outputs.filter((path) => !written.has(path))
    await checkOutputs(unwritten, inputs, force)

    return withJob(link, identity, observer, async (sending) => {
      const outcomes: Outcome[] = []
      const errands = shots.map((shot, index) =>
        errandOf(sending, shot, nameOf(index), written, (outcome) => {
          outcomes[index] = outcome
          observer.outcome?.(outcome)
        }),
      )
      await placeOrder(sending, order)
      await runErrands(sending, errands, pacer('Rendering', shots.length, sending.job.hands, observer))
      return outcomes
    })
  })
}
