/** The project's clip, and changes to it. Its layers are a photo's, and are changed as a photo's are. */
import { defineStore } from 'pinia'
import { computed } from 'vue'
import { sceneKey } from '../../shared/layers'
import type { Clip, ClipScene, Project } from '../../shared/project'
import { useDocument } from '../document/document'
import { dropUnused } from '../document/sources'

export const useClip = defineStore('clip', () => {
  const document = useDocument()
  const isOpen = computed(() => document.focus.video === true)
  /** With the gesture in hand. */
  const clip = computed(() => (isOpen.value ? document.project.clip : undefined))
  /** Without it. */
  const scene = computed<ClipScene | undefined>(() => {
    const { clip: settled, sources } = document.committed
    return isOpen.value && settled ? { clip: settled, sources } : undefined
  })
  const source = computed(() => scene.value?.sources[scene.value.clip.source])
  const isMissing = computed(() => document.work.missing.includes(scene.value?.clip.source ?? ''))

  /** The same for two scenes whose frames come out the same. */
  const recipe = computed(() => {
    if (!scene.value) return ''
    const {
      clip: { photo, frame, keys },
      sources,
    } = scene.value
    const painted = keys.map((key) => [key.frame, sources[key.source].hash])
    return JSON.stringify([source.value?.hash, frame, painted]) + sceneKey({ photo, sources }, 'picture')
  })

  function open(): void {
    if (!isOpen.value) document.focus = { photo: document.focus.photo, video: true }
  }

  /** As part of a gesture, which is one step of history once it is given a `label`. */
  function change(alter: (clip: Clip, project: Project) => unknown, label?: string): void {
    open()
    document.change((project) => {
      if (project.clip) alter(project.clip, project)
      if (label) dropUnused(project)
    })
    if (label) document.commit(label)
  }

  return { isOpen, clip, scene, source, isMissing, recipe, open, change }
})
