/** The filmstrip's photos: moving among them, and picking some to copy settings to or to export. */
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import type { Photo } from '../../shared/project'
import { useDocument } from '../document/document'
import { useSelection } from './selection'

export const useShoot = defineStore('shoot', () => {
  const [document, selection] = [useDocument(), useSelection()]
  const photos = computed(() => document.committed.photos)
  const place = computed(() => photos.value.findIndex(({ id }) => id === selection.photo?.id))
  const ids = shallowRef<ReadonlySet<string>>(new Set())

  /** With the photo in hand, or else none: going to another photo lets them go. */
  const picked = computed(() => {
    const own = photos.value.filter(({ id }) => ids.value.has(id))
    return own.length > 1 && ids.value.has(selection.photo?.id ?? '') ? own : []
  })

  /** Stays on the same layer and region, so that a shoot's regions can be checked one photo after another. */
  function show({ id, layers }: Photo): void {
    const level = selection.photo?.layers.findIndex((layer) => layer === selection.layer) ?? -1
    ids.value = new Set()
    selection.select(id, layers[level]?.id, selection.target)
  }

  function toggle({ id }: Photo): void {
    const own = new Set([...picked.value.map((photo) => photo.id), photos.value[place.value].id])
    if (!own.delete(id)) own.add(id)
    ids.value = own
  }

  function pickThrough(photo: Photo): void {
    const [first, last] = [place.value, photos.value.indexOf(photo)].sort((a, b) => a - b)
    ids.value = new Set(photos.value.slice(first, last + 1).map(({ id }) => id))
  }

  return {
    photos,
    place,
    picked,
    /** What a command on many photos acts on. */
    batch: computed(() => (picked.value.length > 0 ? picked.value : photos.value)),
    show,
    toggle,
    pickThrough,
  }
})
