/** What a lane does to make something of a clip: stills, drafts and exports. */
import { existsSync, readdirSync, statSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { join, sep } from 'node:path'
import type { Jobs, Jpeg } from '../../../shared/api'
import { shownLayers, withMasks } from '../../../shared/layers'
import type { ClipScene, Scene } from '../../../shared/project'
import { longSide, wholeOf, withinSide } from '../../imaging/image'
import { writeOutput } from '../../media/files'
import { readPicture } from '../../media/read-picture'
import { asJpeg } from '../../media/stills'
import { checkResults } from '../project/archive'
import { hashOf } from '../../media/checksum'
import { linkSource } from '../project/assets'
import { PROXY_SIDE, proxyOf, takeStill } from '../project/clip-frames'
import { masksAt } from '../project/clip-masks'
import { evaluate } from '../project/evaluate'
import { exportClip } from '../project/export-clip'
import type { Workshop } from '../project/rendering'
import { stash } from '../project/stash'
import { indicesOf } from '../video/plan'
import { frameName } from '../video/unit'
import { chosenFarm } from './farm-setting'
import { freePath } from './free-path'

const DRAFT_SIDE = 480

/** A folder that holds only the hidden work of a stopped render is taken up again. */
const holdsWork = (path: string): boolean =>
  existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).some((name) => !name.startsWith('.')))

export function clipJobsIn(
  workshop: Workshop,
): Pick<Jobs, 'takeStill' | 'followMasks' | 'draftFrame' | 'draftClip' | 'exportClip'> {
  async function sceneAt({ clip, sources }: ClipScene, frame: number): Promise<Scene> {
    const key = clip.keys.find((each) => each.frame === frame)
    if (key) return { photo: { ...clip.photo, source: key.source, layers: [] }, sources }
    const [source, photo] = [sources[clip.source], { ...clip.photo, layers: shownLayers(clip.photo) }]
    const moved = await masksAt({ clip: { ...clip, photo }, sources }, frame, workshop)
    const proxy = await proxyOf(source, frame, workshop)
    const path = await stash(hashOf(proxy), (file) => writeOutput(file, proxy, false))
    return {
      photo: { ...photo, layers: photo.layers.map((layer) => withMasks(layer, moved)) },
      sources: { ...sources, [photo.source]: await linkSource(path) },
    }
  }

  return {
    takeStill: (source, frame) => takeStill(source, frame, workshop),
    followMasks: (scene, frame) => masksAt(scene, frame, workshop),

    async draftFrame(scene, frame) {
      const { picture } = await evaluate(await sceneAt(scene, frame), 'draft', workshop)
      return asJpeg(await picture.at(wholeOf(withinSide(picture, PROXY_SIDE))))
    },

    async draftClip(scene, frames) {
      const size = Math.min(DRAFT_SIDE, longSide(scene.sources[scene.clip.photo.source]))
      const output = await mkdtemp(join(workshop.assets.folder, 'draft-'))
      try {
        await exportClip(scene, { output, force: false, frames, size, quality: 'draft' }, workshop)
        const drafts: Jpeg[] = []
        for (const frame of indicesOf(frames))
          drafts.push(await asJpeg(await readPicture(join(output, frameName(frame)))))
        return drafts
      } finally {
        await rm(output, { recursive: true, maxRetries: 5 })
      }
    },

    async exportClip(scene, destination, onFarm) {
      const [{ name }, farm] = [scene.sources[scene.clip.source], onFarm ? await chosenFarm() : undefined]
      if ('folder' in destination) {
        const output = freePath(destination.folder, name, ' frames', holdsWork)
        await exportClip(scene, { output: output + sep, force: false, farm }, workshop)
        return output
      }
      await checkResults([destination.path], scene.sources, true)
      return (await exportClip(scene, { output: destination.path, force: true, farm }, workshop)).output
    },
  }
}
