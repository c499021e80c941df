/** Puts exports on the job list. Each takes its photo as it is now, whatever is done to it afterwards. */
import type { Destination } from '../../shared/api'
import type { ExportSettings } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import { fileNameOf, stemOf } from '../../shared/titles'
import { longSide } from '../../engine/imaging/image'
import { runJob } from '../link/connection'
import { useJobs } from '../jobs/jobs'
import { useMasks } from '../masks/masks'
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
    await useMasks().stored()
    await usePreview().share(scene, watcher.signal, (progress) => watcher.onReport({ progress }))
    return runJob(watcher, 'export', scene, destination, { ...settings, size })
  })
}

export async function exportScenes(
  scenes: readonly Scene[],
  extension: Format,
  settings: ExportSettings,
): Promise<void> {
  const { name, extensions } = FORMATS[extension]
  const suggestion = `${stemOf(nameOf(scenes[0]))} impasto.${extension}`
  const [path] = await useDialogs().choose(
    scenes.length > 1
      ? { access: 'folder', title: `Export ${scenes.length} photos`, action: 'Export here' }
      : { access: 'write', title: 'Export', action: 'Export', kind: { name: `${name} files`, extensions }, suggestion },
  )
  if (path)
    for (const scene of scenes) enqueue(scene, scenes.length > 1 ? { folder: path, extension } : { path }, settings)
}
