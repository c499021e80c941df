/** What the window as a whole is waiting for. The top bar shows the latest, and can cancel it. */
import { defineStore } from 'pinia'
import { computed, shallowReactive } from 'vue'
import { useTask, type Task } from './task'

export const useWaits = defineStore('waits', () => {
  const all = shallowReactive(new Set<Task>())

  const run: Task['run'] = (words, work) => {
    const task = useTask()
    all.add(task)
    return task.run(words, work).finally(() => all.delete(task))
  }

  return { latest: computed(() => [...all].findLast(({ words }) => words)), run }
})
