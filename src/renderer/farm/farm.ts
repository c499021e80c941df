/** The render farm, as far as the window knows it: never with its password. */
import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import type { FarmSetting, FarmWorker } from '../../shared/farm'
import { engine } from '../link/connection'

export const useFarm = defineStore('farm', () => {
  const [setting, place] = [shallowRef<FarmSetting>(), ref<'here' | 'farm'>('here')]
  const load = async (): Promise<void> => void (setting.value = (await engine.shownFarm()) ?? undefined)
  void load()

  async function join(wanted: FarmSetting): Promise<FarmWorker[]> {
    const workers = await engine.joinFarm(wanted)
    await load()
    place.value = 'farm'
    return workers
  }

  return {
    setting,
    /** Where the next export is rendered. */
    place,
    isUsed: computed(() => Boolean(setting.value) && place.value === 'farm'),
    join,
    leave: () => engine.leaveFarm().then(load),
  }
})
