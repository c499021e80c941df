/** The project's life on disk: opening, saving, recovery, and asking before anything is lost. */
import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Recovery, Saved, Saving, Work } from '../../shared/api'
import { MOST_PACKED_CLIP_BYTES } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import { masksOf } from '../../shared/layers'
import type { Project } from '../../shared/project'
import { fileNameOf } from '../../shared/titles'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { PROJECTS, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { useAutosave } from './autosave'
import { EMPTY, useDocument } from './document'

export const useFiles = defineStore('files', () => {
  const [document, dialogs, masks, autosave] = [useDocument(), useDialogs(), useMasks(), useAutosave()]
  const [recent, recoverable] = [shallowRef<string[]>([]), shallowRef<Recovery[]>([])]
  const started = ref(false)
  /** What is being waited for, in the user's words. */
  const busy = ref<string>()

  async function during<Result>(words: string, work: Promise<Result>): Promise<Result> {
    busy.value = words
    return work.finally(() => (busy.value = undefined))
  }

  async function refresh(): ReturnType<typeof engine.welcome> {
    const welcome = await engine.welcome()
    ;[recent.value, recoverable.value] = [welcome.recent, welcome.recoverable]
    welcome.mishaps.forEach(useNotices().fail)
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
    autosave.start()
    started.value = true
    return work ? undefined : opening
  }

  /** With the data folder's disk full, the work can still be saved on another. */
  async function write(path: string, project: Project, over?: string): Promise<Saved | undefined> {
    const fromMemory = async (): Promise<Saving['masks']> =>
      Object.fromEntries(await Promise.all(masksOf(project).map(async (id) => [id, await masks.load(id)] as const)))
    return engine.saveProject(path, project, { over, masks: await masks.stored().then(() => undefined, fromMemory) })
  }

  /** The save in hand. Until it ends, the project does not know its file's stamp, and may not give way to another. */
  let saving: Promise<unknown> = Promise.resolve()

  /** Whether it was saved. */
  async function save(elsewhere = false): Promise<boolean> {
    await saving
    const { path: own, stamp = '', missing } = document.work
    if (document.committed.withSources && missing.length > 0)
      throw new InputError(
        `${document.committed.sources[missing[0]].name} is missing, so it cannot be packed. Relink it, or turn off Save with sources.`,
      )
    const inPlace = own !== undefined && !elsewhere
    const [path] = inPlace ? [own] : await choosePlace(own ?? `${document.title}.impasto`)
    return path !== undefined && saveAs(path, inPlace ? stamp : undefined)
  }

  const choosePlace = (suggestion: string): Promise<string[]> =>
    dialogs.choose({ access: 'write', title: 'Save project', action: 'Save', kind: PROJECTS, suggestion })

  async function settleClash(path: string): Promise<boolean> {
    const answer = await dialogs.ask({
      title: `“${fileNameOf(path)}” has changed on disk`,
      detail: 'Another window or program has saved it since you opened it. Replacing it loses what was saved there.',
      answers: ['Save a copy…', 'Replace'],
    })
    const [chosen] =
      answer === 'Replace' ? [path] : answer ? await choosePlace(path.replace(/(\.impasto)?$/i, ' copy.impasto')) : []
    return chosen !== undefined && saveAs(chosen)
  }

  async function saveAs(path: string, over?: string): Promise<boolean> {
    const project = document.committed
    const writing = during('Saving', write(path, project, over))
    saving = writing.then((saved) => saved && document.markSaved(project, path, saved.stamp)).catch(() => {})
    const [saved] = await Promise.all([writing, saving])
    if (!saved) return settleClash(path)
    const { linked } = saved
    await autosave.flush()
    if (linked)
      useNotices().note(
        `${linked} is not packed: a folder, or a clip of over ${MOST_PACKED_CLIP_BYTES / 1e6} MB, stays linked. Keep it with the project`,
      )
    await refresh()
    return true
  }

  /** Whether the open project may go. */
  async function mayLeave(): Promise<boolean> {
    await saving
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
    await autosave.flush()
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
