/** The open project and its history. A gesture changes it any number of times, and is then committed as one step. */
import { produce } from 'immer'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, type ShallowRef } from 'vue'
import type { Work } from '../../shared/api'
import type { Project, Source } from '../../shared/project'
import { titleOf } from '../../shared/titles'

/** What the user is working on. Undo returns to it, so that what is undone is in sight. */
export interface Focus {
  photo?: string
  layer?: string
  /** In the Relief workspace, and only there: a layer of detail, or the target. */
  detail?: string
  /** In the Video workspace, where the photo is the clip's. */
  video?: boolean
}

interface Step {
  label: string
  project: Project
  focus: Focus
}

/** In place of a layer's id: what lies under them all. */
export const NO_LAYER = 'none'

export type Recipe = (project: Project) => unknown

export const EMPTY: Work = {
  project: { sources: {}, photos: [], references: [], withSources: false },
  unsaved: false,
  missing: [],
}

const MOST_STEPS = 500

const linkOf = ({ hash, path }: Source): string => `${hash} ${path}`

export const useDocument = defineStore('document', () => {
  /** With the gesture in hand, and without. */
  const [project, committed] = [shallowRef(EMPTY.project), shallowRef(EMPTY.project)]
  const saved = shallowRef<Project | undefined>(EMPTY.project)
  const [past, future] = [shallowRef<Step[]>([]), shallowRef<Step[]>([])]
  const [path, stamp, focus] = [ref<string>(), ref<string>(), shallowRef<Focus>({})]
  const brokenLinks = shallowRef(new Set<string>())

  const work = computed<Work>(() => ({
    project: committed.value,
    path: path.value,
    stamp: stamp.value,
    unsaved: committed.value !== saved.value,
    missing: Object.entries(committed.value.sources).flatMap(([id, source]) =>
      brokenLinks.value.has(linkOf(source)) ? id : [],
    ),
  }))

  function load(opened: Work): void {
    project.value = committed.value = opened.project
    saved.value = opened.unsaved ? undefined : opened.project
    brokenLinks.value = new Set(opened.missing.map((id) => linkOf(opened.project.sources[id])))
    ;[path.value, stamp.value, past.value, future.value] = [opened.path, opened.stamp, [], []]
    const { photos, clip, relief } = opened.project
    focus.value = photos.length > 0 ? {} : clip ? { video: true } : relief ? { detail: NO_LAYER } : {}
  }

  function markSaved(version: Project, at: string, checksum: string): void {
    ;[saved.value, path.value, stamp.value] = [version, at, checksum]
  }

  /** For a file that is back where it was. */
  function mend(source: Source): void {
    brokenLinks.value = new Set([...brokenLinks.value].filter((link) => link !== linkOf(source)))
  }

  function change(recipe: Recipe): void {
    project.value = produce(project.value, (draft) => void recipe(draft))
  }

  function commit(label: string): void {
    if (project.value === committed.value) return
    past.value = [...past.value, { label, project: committed.value, focus: focus.value }].slice(-MOST_STEPS)
    ;[committed.value, future.value] = [project.value, []]
  }

  function edit(label: string, recipe: Recipe): void {
    change(recipe)
    commit(label)
  }

  function travel(from: ShallowRef<Step[]>, to: ShallowRef<Step[]>): void {
    const step = from.value.at(-1)
    if (!step) return
    ;[from.value, to.value] = [from.value.slice(0, -1), [...to.value, { ...step, project: committed.value }]]
    project.value = committed.value = step.project
    focus.value = step.focus
  }

  return {
    project,
    committed,
    work,
    focus,
    title: computed(() => titleOf(work.value)),
    undoable: computed(() => past.value.at(-1)?.label),
    redoable: computed(() => future.value.at(-1)?.label),
    /** All that undo and redo can reach. */
    versions: () => [project.value, committed.value, ...[...past.value, ...future.value].map((step) => step.project)],
    load,
    markSaved,
    mend,
    change,
    commit,
    edit,
    rollback: () => void (project.value = committed.value),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  }
})
