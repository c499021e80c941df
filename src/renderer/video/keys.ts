/** Work on single frames: moving the layers' masks to one, sending one out, and taking it back as a key. */
import { defineStore } from 'pinia'
import { computed, shallowReactive, watch } from 'vue'
import { holds } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import { paintedOn, shownLayers, withMasks } from '../../shared/layers'
import type { ClipScene, Photo, Source } from '../../shared/project'
import { fileNameOf, stemOf } from '../../shared/titles'
import { enter, nameOf, read, type Arrival } from '../document/sources'
import { useTask, type Waiter } from '../jobs/task'
import { engine, runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { PICTURES, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { useClip } from './clip'
import { usePlayer } from './player'
import { useReel } from './reel'

/** A frame that is sent out bears its number, and finds its place again by it. */
export function frameNamedIn(name: string): number | undefined {
  const [, digits] = / frame (\d+)(?!\d)/i.exec(fileNameOf(name)) ?? []
  return digits === undefined ? undefined : Number(digits)
}

export const useKeys = defineStore('keys', () => {
  const [video, reel, player, dialogs, notices, task] = [
    useClip(),
    useReel(),
    usePlayer(),
    useDialogs(),
    useNotices(),
    useTask(),
  ]
  /** The files that frames were sent to, and what they held then, by clip and frame. */
  const sent = shallowReactive(new Map<string, { clip: string; frame: number; path: string; hash: string }>())
  const out = computed(() => [...sent.values()].filter(({ clip }) => clip === video.source?.hash))
  watch(
    () => video.source,
    () => task.cancel(),
  )

  /** The clip's layers over a still of `frame`. Masks that are painted meanwhile are carried too. */
  async function photoAt(frame: number, watcher: Waiter): Promise<[Photo, Source]> {
    const still = await runJob(watcher, 'takeStill', video.source as Source, frame)
    for (;;) {
      const scene = video.scene as ClipScene
      await useMasks().stored()
      const moved = await runJob(watcher, 'followMasks', scene, frame)
      watcher.signal.throwIfAborted()
      const { photo } = (video.scene as ClipScene).clip
      if (paintedOn(photo).join() === paintedOn(scene.clip.photo).join())
        return [{ ...photo, layers: photo.layers.map((layer) => withMasks(layer, moved)) }, still]
    }
  }

  async function moveLayers(frame = player.frame): Promise<void> {
    const { clip } = video.scene as ClipScene
    const question = {
      title: 'Leave the masks behind?',
      detail: `Masks follow the motion within one shot. Those of frame ${clip.frame} cannot cross the cut, and will be lost.`,
      answers: ['Start afresh'],
    }
    const losesMasks = paintedOn(clip.photo).length > 0 && !holds(reel.shotAt(frame), clip.frame)
    if (losesMasks && !(await dialogs.ask(question))) return
    await task.run(`Moving to frame ${frame}`, async (watcher) => {
      const [photo, still] = await photoAt(frame, watcher)
      const layers = losesMasks ? photo.layers.map((layer) => withMasks(layer, {})) : photo.layers
      video.change((draft, project) => {
        ;[draft.frame, draft.photo] = [frame, { ...photo, layers, source: enter(project, still) }]
      }, 'Paint on another frame')
    })
  }

  async function send(frame = player.frame): Promise<void> {
    const [{ clip, sources }, { name, hash }] = [video.scene as ClipScene, video.source as Source]
    player.seek(frame)
    const question = {
      title: `Send out frame ${frame}`,
      detail: 'Paint over it in any program, and bring it back as a key.',
    }
    const answer =
      shownLayers(clip.photo).length > 0
        ? await dialogs.ask({ ...question, answers: ['With the layers', 'As it was shot'] })
        : 'As it was shot'
    const [kind, suggestion] = [
      { name: 'PNG or TIFF files', extensions: ['png', 'tif', 'tiff'] },
      `${stemOf(name)} frame ${frame}.png`,
    ]
    const [path] = answer
      ? await dialogs.choose({ access: 'write', title: question.title, action: 'Save', kind, suggestion })
      : []
    if (!path) return
    await task.run(`Sending frame ${frame}`, async (watcher) => {
      const [photo, still] =
        answer === 'With the layers'
          ? await photoAt(frame, watcher)
          : [{ ...clip.photo, layers: [] }, await runJob(watcher, 'takeStill', sources[clip.source], frame)]
      const id = crypto.randomUUID()
      await runJob(
        watcher,
        'sendFrame',
        { photo: { ...photo, source: id }, sources: { ...video.scene?.sources, [id]: still } },
        path,
      )
      sent.set(`${hash} ${frame}`, { clip: hash, frame, path, hash: (await engine.linkSource(path)).hash })
      player.seek(frame)
    })
  }

  function place(keys: [frame: number, source: Source][]): void {
    video.change((clip, project) => {
      const all = new Map(clip.keys.map(({ frame, source }) => [frame, source]))
      for (const [frame, source] of keys) all.set(frame, enter(project, source))
      clip.keys = Array.from(all, ([frame, source]) => ({ frame, source })).sort((a, b) => a.frame - b.frame)
    }, 'Add key')
    player.seek(keys[0][0])
  }

  /** The project takes its own copy of a key, since its file is likely to be painted on again. */
  async function bringBack(wanted = out.value): Promise<void> {
    const keys: [number, Source][] = []
    for (const { frame, path, hash } of wanted) {
      const [source, key] = [await engine.copySource(path), video.clip?.keys.find((each) => each.frame === frame)]
      if (source.hash !== hash && source.hash !== video.scene?.sources[key?.source ?? '']?.hash)
        keys.push([frame, source])
    }
    if (keys.length > 0) return place(keys)
    const names = wanted.map(({ path }) => fileNameOf(path)).join(' or ')
    notices.note(`Nothing new has been saved in ${names}. If you saved under another name, drop that file here`)
  }

  /** One picture goes to the frame that it names, or else to the playhead. Several must name their frames. */
  async function receive(arrivals: readonly Arrival[]): Promise<void> {
    if (arrivals.length > 0 && reel.length === 0) throw new InputError('Keys can be added once the clip has been read.')
    const keys: [number, Source][] = []
    for (const arrival of arrivals) {
      const name = fileNameOf(nameOf(arrival))
      const frame = frameNamedIn(name) ?? (arrivals.length === 1 ? player.frame : undefined)
      if (frame === undefined)
        throw new InputError(
          `${name} does not say which frame it is. Add it by itself, or end its name like “ frame 24”.`,
        )
      if (frame >= reel.length)
        throw new InputError(`${name} is named for frame ${frame}, and the clip ends at ${reel.length - 1}.`)
      keys.push([frame, await (typeof arrival === 'string' ? engine.copySource(arrival) : read(arrival))])
    }
    if (keys.length > 0) place(keys)
  }

  const choose = async (): Promise<void> =>
    receive(await dialogs.choose({ access: 'read', title: 'Add keys', action: 'Add', kind: PICTURES, several: true }))

  const remove = (frame: number): void =>
    video.change((clip) => (clip.keys = clip.keys.filter((key) => key.frame !== frame)), 'Remove key')

  const forget = (frame: number): void => void sent.delete(`${video.source?.hash} ${frame}`)

  return { task, out, moveLayers, send, bringBack, receive, choose, remove, forget }
})
