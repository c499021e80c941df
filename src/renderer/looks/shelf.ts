/** The shelf of looks, which all projects share, and what can be done with one. */
import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Lesson, ShelvedLook } from '../../shared/api'
import type { Scene } from '../../shared/project'
import { stemOf } from '../../shared/titles'
import { useDocument } from '../document/document'
import { enter, read, type Arrival } from '../document/sources'
import { useJobs } from '../jobs/jobs'
import { engine, runJob } from '../link/connection'
import { useReference } from '../photo/layer-edits'
import { useSelection } from '../photo/selection'
import { LOOKS, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'

export const useLooks = defineStore('looks', () => {
  const [document, selection, dialogs, notices] = [useDocument(), useSelection(), useDialogs(), useNotices()]
  const all = shallowRef<ShelvedLook[]>([])
  /** Whether the shelf shows looks, and not references. */
  const shown = ref(false)

  async function refresh(): Promise<void> {
    all.value = await engine.listLooks()
  }

  /** The project takes its own copy, so it stays whole whatever becomes of the shelf. */
  async function use({ source, photographic }: ShelvedLook): Promise<void> {
    const own = await engine.linkSource(source.path as string)
    selection.takeUp(photographic ? 'recolour' : 'paint')
    let id = ''
    document.change((project) => (id = enter(project, own)))
    useReference(id)
  }

  /** A file that cannot be read is reported, and the others are still added. */
  async function receive(arrivals: readonly Arrival[]): Promise<void> {
    const added: string[] = []
    for (const arrival of arrivals)
      await read(arrival)
        .then((source) => engine.shelveLook(source).then(() => added.push(source.hash)))
        .catch(notices.fail)
    await refresh()
    const first = all.value.find(({ source }) => source.hash === added[0])
    if (!first) return
    shown.value = true
    if (selection.scene) await use(first)
    else notices.note(`${stemOf(first.source.name)} is on your shelf of looks. Open a photo to use it`)
  }

  const choose = async (): Promise<void> =>
    receive(
      await dialogs.choose({ access: 'read', title: 'Import looks', action: 'Import', kind: LOOKS, several: true }),
    )

  async function share({ source }: ShelvedLook): Promise<void> {
    const suggestion = source.name.replace(/[/\\:*?"<>|]/g, ' ')
    const [path] = await dialogs.choose({
      access: 'write',
      title: 'Share look',
      action: 'Save',
      kind: LOOKS,
      suggestion,
    })
    if (!path) return
    await engine.shareLook(source, path)
    notices.note(`Saved ${stemOf(path)}. It holds none of the photos that it was learnt from`)
  }

  async function remove({ source }: ShelvedLook): Promise<void> {
    const title = `Delete the look “${stemOf(source.name)}”?`
    const detail = 'This cannot be undone. Projects that use it keep their own copy.'
    if (await dialogs.ask({ title, detail, answers: ['Delete'] })) await engine.removeLook(source.hash).then(refresh)
  }

  function learn(exemplar: Scene, photos: Scene[], lesson: Lesson): void {
    useJobs().add(
      `Learn “${lesson.name}”`,
      async (watcher) => {
        await runJob(watcher, 'learn', exemplar, photos, lesson)
        await refresh()
        return 'On your shelf of looks'
      },
      { learning: true, farewell: `“${lesson.name}” is on your shelf of looks` },
    )
  }

  return { all, shown, refresh, use, receive, choose, share, remove, learn }
})
