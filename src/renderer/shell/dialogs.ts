/** Questions and file choices: in the system's own dialogs on the desktop, and in the page in a browser. */
import { defineStore } from 'pinia'
import { shallowRef, type ShallowRef } from 'vue'
import type { Choice, Question } from '../../shared/bridge'
import { CLIP_EXTENSIONS } from '../../shared/clips'
import { PICTURE_EXTENSIONS } from '../../shared/pictures'
import { MESH_EXTENSIONS } from '../../shared/relief'

export const PICTURES = {
  name: 'Pictures',
  extensions: PICTURE_EXTENSIONS,
}
export const MESHES = { name: 'Meshes', extensions: [...MESH_EXTENSIONS] }
export const SHAPES = { name: 'Meshes and pictures', extensions: [...MESHES.extensions, ...PICTURES.extensions] }
export const CLIPS = { name: 'Clips', extensions: [...CLIP_EXTENSIONS, 'gif'] }
export const LOOKS = { name: 'Impasto looks', extensions: ['look'] }
export const PROJECTS = { name: 'Impasto projects', extensions: ['impasto'] }

/** Something to export as. */
export interface Format {
  name: string
  extensions: string[]
  note: string
}

type Pending<Request, Answer> = (Request & { answer(answer: Answer): void }) | undefined

function pose<Request, Answer>(slot: ShallowRef<Pending<Request, Answer>>, request: Request): Promise<Answer> {
  return new Promise<Answer>((answer) => (slot.value = { ...request, answer })).finally(() => (slot.value = undefined))
}

export const useDialogs = defineStore('dialogs', () => {
  const question = shallowRef<Pending<Question, string | undefined>>()
  const choice = shallowRef<Pending<Choice, string[]>>()
  const sheet = shallowRef<'shortcuts' | 'export' | 'export all' | 'learn' | 'farm'>()

  /** Undefined if the user cancels. */
  async function ask<const Answer extends string>(asked: Question<Answer>): Promise<Answer | undefined> {
    return (await (window.impasto?.ask(asked) ?? pose(question, asked))) as Answer | undefined
  }

  /** Empty if the user cancels. */
  const choose = (wanted: Choice): Promise<string[]> => window.impasto?.choose(wanted) ?? pose(choice, wanted)

  /** Where to export one file. Undefined if the user cancels. */
  async function chooseOutput({ name, extensions }: Format, stem: string): Promise<string | undefined> {
    const [kind, suggestion] = [{ name: `${name} files`, extensions }, `${stem}.${extensions[0]}`]
    return (await choose({ access: 'write', title: 'Export', action: 'Export', kind, suggestion })).at(0)
  }

  const chooseFolder = async (title: string): Promise<string | undefined> =>
    (await choose({ access: 'folder', title, action: 'Export here' })).at(0)

  return { question, choice, sheet, ask, choose, chooseOutput, chooseFolder }
})
