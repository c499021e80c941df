/** The project's life on disk: opening, saving, autosaving, recovery, and asking before anything is lost. */
import { watchThrottled } from '@vueuse/core'
import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Recovery, Work } from '../../shared/api'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { PROJECTS, useDialogs } from '../shell/dialogs'
import { EMPTY, useDocument } from './document'

const AUTOSAVE_MILLISECONDS = 300

export const useFiles = defineStore('files', () => {
  const [document, dialogs, masks] = [useDocument(), useDialogs(), useMasks()]
  const [recent, recoverable] = [shallowRef<string[]>([]), shallowRef<Recovery[]>([])]
  const started = ref(false)
  /** What is being waited for, in the user's words. */
  const busy = ref<string>()

  async function during<Result>(words: string, work: Promise<Result>): Promise<Result> {
    busy.value = words
    return work.finally(() => (busy.value = undefined))
  }

  async function autosave(work = document.work): Promise<void> {
    await masks.stored()
    await engine.autosave(work)
  }

  async function refresh(): ReturnType<typeof engine.welcome> {
    const welcome = await engine.welcome()
    ;[recent.value, recoverable.value] = [welcome.recent, welcome.recoverable]
    return welcome
  }

  async function load(words: string, reading: Promise<Work>): Promise<void> {
    document.load(await during(words, reading))
    await refresh()
  }

  async function start(): Promise<void> {
    const { work, opening } = await refresh()
    if (work) document.load(work)
    watchThrottled(() => document.work, autosave, { throttle: AUTOSAVE_MILLISECONDS, leading: false, trailing: true })
    started.value = true
    if (opening && !work) await load('Opening', engine.openProject(opening))
  }

  /** Whether it was saved. */
  async function save(elsewhere = false): Promise<boolean> {
    const own = document.work.path
    const suggestion = own ?? `${document.title}.impasto`
    const [path] =
      own && !elsewhere
        ? [own]
        : await dialogs.choose({ access: 'write', title: 'Save project', action: 'Save', kind: PROJECTS, suggestion })
    if (!path) return false
    const project = document.committed
    await during(
      'Saving',
      masks.stored().then(() => engine.saveProject(path, project)),
    )
    document.markSaved(project, path)
    await refresh()
    return true
  }

  /** Whether the open project may go. */
  async function mayLeave(): Promise<boolean> {
    if (!document.work.unsaved) return true
    const answer = await dialogs.ask({
      title: `Save the changes to “${document.title}”?`,
      detail: 'They will be lost if you do not.',
      answers: ['Save', 'Don’t save'],
    })
    return answer === 'Save' ? save() : answer !== undefined
  }

  async function open(given?: string): Promise<void> {
    const [path] = given
      ? [given]
      : await dialogs.choose({ access: 'read', title: 'Open project', action: 'Open', kind: PROJECTS })
    if (path && (await mayLeave())) await load('Opening', engine.openProject(path))
  }

  async function close(): Promise<boolean> {
    if (!(await mayLeave())) return false
    document.load(EMPTY)
    await autosave()
    return true
  }

  async function recover({ id }: Recovery): Promise<void> {
    if (await mayLeave()) await load('Recovering', engine.recover(id))
  }

  async function discard({ id, title }: Recovery): Promise<void> {
    const question = { title: `Discard the unsaved changes to “${title}”?`, detail: 'They cannot be brought back.' }
    if (await dialogs.ask({ ...question, answers: ['Discard'] })) await engine.discardRecovery(id)
    await refresh()
  }

  return { started, busy, recent, recoverable, during, start, open, save, close, recover, discard }
})
