/** What the two panes show. Their pictures are decoded together and swapped together, so they are always of one frame. */
import { defineStore } from 'pinia'
import { computed, nextTick, shallowRef, watch } from 'vue'
import type { Jpeg } from '../../shared/api'
import { followLatest } from '../jobs/following'
import { usePainting } from '../masks/painting'
import { usePreview } from '../photo/preview'
import { useClip } from './clip'
import { useDrafts } from './drafts'
import { usePlayer } from './player'

type Pictures<Picture> = Partial<Record<'source' | 'motion' | 'result', Picture>>

interface Showing<Picture> {
  frame: number
  /** What the result is: the layers as they are edited, a draft of a range or of this frame alone, its key, or none. */
  kind: 'layers' | 'range' | 'frame' | 'key' | 'bare' | 'none'
  pictures: Pictures<Picture>
}

export const decodeJpeg = (jpeg: Jpeg, options?: ImageBitmapOptions): Promise<ImageBitmap> =>
  createImageBitmap(new Blob([jpeg as Uint8Array<ArrayBuffer>], { type: 'image/jpeg' }), options)

export const useScreen = defineStore('screen', () => {
  const [video, player, drafts, preview, painting] = [useClip(), usePlayer(), useDrafts(), usePreview(), usePainting()]
  const shown = shallowRef<Showing<ImageBitmap>>({ frame: player.frame, kind: 'layers', pictures: {} })

  /** In a shot that is made from keys, the layers are shown only to be painted on. */
  const showsLayers = computed(() => {
    const [{ frame, playing }, drawn] = [player, preview.plates.at(0)?.scene.photo.source]
    const isDrawn = drawn === undefined || drawn === video.clip?.photo.source
    return frame === video.clip?.frame && !playing && isDrawn && (painting.paints || !drafts.isKeyed(frame))
  })

  const wanted = computed<Showing<Jpeg>>(() => {
    const { tracks, aspect, playing } = player
    // Until any frame has come, the layers' own still is all that there is to show.
    const nearest = showsLayers.value ? undefined : tracks.source.nearest(player.frame)
    const frame = nearest ?? video.clip?.frame ?? 0
    const pictures = {
      source: tracks.source.at(frame),
      motion: aspect === 'source' ? undefined : tracks[aspect].at(frame),
    }
    if (nearest === undefined) return { frame, kind: 'layers', pictures }
    const [rendered, still] = [drafts.rendered(frame), playing ? undefined : drafts.still(frame)]
    const kind = drafts.isBare ? 'bare' : rendered ? 'range' : !still ? 'none' : drafts.isKey(frame) ? 'key' : 'frame'
    return { frame, kind, pictures: { ...pictures, result: rendered ?? still } }
  })

  async function show(next: Showing<Jpeg>): Promise<void> {
    const decoding = Object.entries(next.pictures).map(async ([name, jpeg]) => [name, jpeg && (await decodeJpeg(jpeg))])
    const [pictures, last] = [Object.fromEntries(await Promise.all(decoding)) as Pictures<ImageBitmap>, shown.value]
    shown.value = { ...next, pictures }
    await nextTick()
    for (const picture of Object.values(last.pictures)) picture?.close()
  }

  watch(
    wanted,
    followLatest(() => show(wanted.value)),
    { immediate: true },
  )

  return { shown }
})
