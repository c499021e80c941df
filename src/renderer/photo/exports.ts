/** Puts exports on the job list. Each takes its photo as it is now, whatever is done to it afterwards. */
import type { Destination } from '../../shared/api'
import { sourcesOf } from '../../shared/layers'
import type { ExportSettings } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import { fileNameOf, stemOf } from '../../shared/titles'
import { longSide } from '../../engine/imaging/image'
import { runJob } from '../link/connection'
import { useFarm } from '../farm/farm'
import { useJobs } from '../jobs/jobs'
import { useDialogs } from '../shell/dialogs'
import { usePreview } from './preview'
import { canvasOf } from './selection'

export const FORMATS = {
  jpg: { name: 'JPEG', extensions: ['jpg', 'jpeg'], deep: false, note: 'Small, and opens anywhere.' },
  png: { name: 'PNG', extensions: ['png'], deep: true, note: 'Lossless, with transparency.' },
  tif: { name: 'TIFF', extensions: ['tif', 'tiff'], deep: true, note: 'Lossless, for print and further editing.' },
  webp: { name: 'WebP', extensions: ['webp'], deep: false, note: 'Small, for the web.' },
  avif: { name: 'AVIF', extensions: ['avif'], deep: true, note: 'Smallest, for the web.' },
  psd: {
    name: 'Photoshop, with layers',
    extensions: ['psd'],
    deep: true,
    note: 'Each visible layer with its mask, opacity and blend mode.',
  },
  cube: {
    name: 'LUT',
    extensions: ['cube'],
    deep: false,
    note: 'The nearest change of colour alone, for video and photo editors.',
  },
}
export type Format = keyof typeof FORMATS

const nameOf = ({ photo, sources }: Scene): string => sources[photo.source].name

function enqueue(scene: Scene, destination: Destination, settings: ExportSettings): void {
  const size = settings.size && Math.min(settings.size, longSide(canvasOf(scene)))
  useJobs().add('path' in destination ? fileNameOf(destination.path) : nameOf(scene), async (watcher) => {
    await usePreview().share(scene, watcher.signal, (progress) => watcher.onReport({ progress }))
    return runJob(watcher, 'export', scene, destination, { ...settings, size })
  })
}

/** With only its own sources, or a large shoot would be sent once for each of its photos. */
const lean = ({ photo, sources }: Scene): Scene => ({
  photo,
  sources: Object.fromEntries(sourcesOf(photo).map((id) => [id, sources[id]])),
})

/** As one job, so that the farm has them all at once. */
function send(scenes: readonly Scene[], destination: Destination, settings: ExportSettings): void {
  if (scenes.length === 0) return
  useJobs().add('path' in destination ? fileNameOf(destination.path) : `${scenes.length} photos`, (watcher) =>
    runJob(watcher, 'exportOnFarm', scenes.map(lean), destination, settings),
  )
}

export async function exportScenes(
  scenes: readonly Scene[],
  extension: Format,
  settings: ExportSettings,
): Promise<void> {
  const path = await (scenes.length > 1
    ? useDialogs().chooseFolder(`Export ${scenes.length} photos`)
    : useDialogs().chooseOutput(FORMATS[extension], `${stemOf(nameOf(scenes[0]))} impasto`))
  if (!path) return
  const destination = scenes.length > 1 ? { folder: path, extension } : { path }
  if (!useFarm().isUsed) return scenes.forEach((scene) => enqueue(scene, destination, settings))
  const isShrunk = (scene: Scene): boolean => longSide(canvasOf(scene)) > (settings.size ?? Infinity)
  send(scenes.filter(isShrunk), destination, settings)
  send(
    scenes.filter((scene) => !isShrunk(scene)),
    destination,
    { ...settings, size: undefined },
  )
}
