/** A project's clip, with its layers and keys, as the video engine takes it. */
import { clipFault } from '../../../shared/clips'
import { InputError } from '../../../shared/errors'
import { shownLayers, sourcesOf } from '../../../shared/layers'
import { settingsFrom } from '../../../shared/parameters'
import type { ClipScene } from '../../../shared/project'
import { VIDEO } from '../../../shared/video'
import type { VideoRequest } from '../video/plan'
import { renderVideo, type Rendered } from '../video/video-job'
import { saveProject } from './archive'
import { cutsOf, indexOf } from './clip-frames'
import type { Workshop } from './rendering'
import { keyOf } from './results'
import { byName, clipPath, stash, stashSource } from './stash'

/** A project of the still alone, under the layers that show. */
async function layersOf({ clip, sources: all }: ClipScene, { assets }: Workshop): Promise<VideoRequest['layers']> {
  const photo = { ...clip.photo, layers: shownLayers(clip.photo) }
  if (photo.layers.length === 0) return undefined
  const sources = Object.fromEntries(sourcesOf(photo).map((id) => [id, all[id]]))
  const project = { sources, photos: [photo], references: [], withSources: true }
  const name = `${keyOf(
    photo,
    Object.values(sources).map(({ hash }) => hash),
  )}.impasto`
  return { path: await stash(name, (path) => saveProject(path, project, assets)), frame: clip.frame }
}

export async function exportClip(
  scene: ClipScene,
  wishes: Pick<VideoRequest, 'output' | 'force'> & Partial<VideoRequest>,
  workshop: Workshop,
): Promise<Rendered> {
  const [{ clip, sources }, fault] = [scene, clipFault(scene.clip)]
  if (fault) throw new InputError(fault)
  const keys: { frame: number; path: string }[] = []
  for (const { frame, source } of clip.keys) keys.push({ frame, path: await stashSource(sources[source], workshop) })
  const source = sources[clip.source]
  // A folder's times depend on the rate, and are soon found.
  const known = {
    source: source.folder ? undefined : await indexOf(source, workshop),
    cuts: await cutsOf(source, workshop),
  }
  const request: VideoRequest = {
    ...settingsFrom(VIDEO, clip.settings),
    clip: await clipPath(source, workshop),
    known,
    frames: clip.range,
    layers: await layersOf(scene, workshop),
    keys,
    stabilize: true,
    device: (await workshop.runtime.device()).name,
    ...wishes,
  }
  const names = new Map(keys.map(({ frame, path }) => [path, `The key at frame ${frame}`]))
  names.set(request.clip, source.path ?? source.name)
  return byName(names, workshop.observer, (observer) => renderVideo(request, observer))
}
