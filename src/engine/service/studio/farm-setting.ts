/** The farm that the studio sends work to. Its address may hold a password, so it is kept apart from projects and from the page. */
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { FileCalls } from '../../../shared/api'
import { InputError } from '../../../shared/errors'
import { withoutPasswords, type Farm } from '../../../shared/farm'
import { writeWhole } from '../../nn/unfinished'
import type { Guard } from './guard'
import { dataFolder, readJson } from './sessions'

const Setting = z.object({ queue: z.string(), store: z.string() })

const settingPath = (): string => join(dataFolder(), 'farm.json')

const storedFarm = async (): Promise<Farm | undefined> => Setting.safeParse(await readJson(settingPath())).data

export async function chosenFarm(): Promise<Farm> {
  const farm = await storedFarm()
  if (!farm) throw new InputError('No render farm is set up. Choose File › Render farm.')
  return farm
}

export function farmCalls(guard: Guard): Pick<FileCalls, 'shownFarm' | 'joinFarm' | 'leaveFarm'> {
  return {
    async shownFarm() {
      const farm = await storedFarm()
      return farm && { queue: withoutPasswords(farm.queue), store: farm.store }
    },
    async joinFarm(given) {
      const [{ queue, store }, kept] = [Setting.parse(given), await storedFarm()]
      if (store !== kept?.store) await guard.check('folder', store)
      const farm = { queue: kept && queue === withoutPasswords(kept.queue) ? kept.queue : queue, store }
      const { workers } = await (await import('../farm/link')).checkFarm(farm)
      await writeWhole(settingPath(), JSON.stringify(farm), { mode: 0o600 })
      return workers
    },
    leaveFarm: () => rm(settingPath(), { force: true }),
  }
}
