/** The project's life on disk: opening, saving, autosaving, recovery, and asking before anything is lost. */
import { watchDebounced } from '@vueuse/core'
import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Recovery, Work } from '../../shared/api'
import { MOST_PACKED_CLIP_BYTES } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { PROJECTS, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { EMPTY, useDocument } from './document'

const AUTOSAVE_MILLISECONDS = { debounce: 400, maxWait: 2000 }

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

  /** One at a time, so that an older one never lands on a newer. */
  let autosaving: Promise<unknown> = Promise.resolve()
  function autosave(): Promise<unknown> {
    const write = async (): Promise<void> => {
      const { work } = document
      await masks.stored()
      await engine.autosave(work)
    }
    return (autosaving = autosaving.then(write, write))
  }

  async function refresh(): ReturnType<typeof engine.welcome> {
    const welcome = await engine.welcome()
    ;[recent.value, recoverable.value] = [welcome.recent, welcome.recoverable]
    return welcome
  }

  async function load(words: string, reading: Promise<Work>): Promise<void> {
    document.load(await during(words, reading))
    await refresh()
    if (recoverable.value.length > 0)
      useNotices().note('Some work was left unsaved earlier. It is under File › Recover')
  }

  /** Returns the file that the command line named, if it is still to be opened. */
  async function start(): Promise<string | undefined> {
    const { work, opening } = await refresh()
    if (work) document.load(work)
    watchDebounced(() => document.work, autosave, AUTOSAVE_MILLISECONDS)
    started.value = true
    return work ? undefined : opening
  }

  /** Whether it was saved. */
  async function save(elsewhere = false): Promise<boolean> {
    const { path: own, missing } = document.work
    if (document.committed.withSources && missing.length > 0)
      throw new InputError(
        `${document.committed.sources[missing[0]].name} is missing, so it cannot be packed. Relink it, or turn off Save with sources.`,
      )
    const suggestion = own ?? `${document.title}.impasto`
    const [path] =
      own && !elsewhere
        ? [own]
        : await dialogs.choose({ access: 'write', title: 'Save project', action: 'Save', kind: PROJECTS, suggestion })
    if (!path) return false
    const project = document.committed
    const linked = await during(
      'Saving',
      masks.stored().then(() => engine.saveProject(path, project)),
    )
    document.markSaved(project, path)
    if (linked)
      useNotices().note(
        `${linked} is not packed: a folder, or a clip of over ${MOST_PACKED_CLIP_BYTES / 1e6} MB, stays linked. Keep it with the project`,
      )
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
