/** The commands of the Recolour and Paint workspaces. */
import { CopyCheck, FolderOutput, ImageMinus, ImagePlus, Paintbrush, Palette, Plus, Spline } from '@lucide/vue'
import { shallowRef } from 'vue'
import { paintedOn, photosOf, pinsOf, sourcesOf, type ShownLayer } from '../../shared/layers'
import type { Photo, Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import { relink } from '../document/sources'
import { hasRoom, STACK_GROUPS, stackCommands } from '../layers/stack'
import { useLooks } from '../looks/shelf'
import { groupsOf, type Command, type CommandMenu } from '../shell/command'
import { useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { findRegions } from './find-regions'
import { choosePictures, removePhoto } from './intake'
import { addLayer, addRegion, addWarp, copiesOf, freeLabel, hasExemplar, photoStack } from './layer-edits'
import { useSelection } from './selection'

const copied = shallowRef<Scene>()
const photos = (): Photo[] => useDocument().committed.photos

export const takesWarps = (): boolean => !useDocument().focus.video

type Described = Omit<Command, 'run'>

const onPhoto = (command: Described, run: (scene: Scene) => unknown): Command => ({
  ...command,
  enabled: () => Boolean(useSelection().scene) && (command.enabled?.() ?? true),
  run: () => run(useSelection().scene as Scene),
})

/** Replaces the layers of `targets`. Masks were painted for one photo, so the user says whether they suit the others. */
async function giveLayers({ photo, sources }: Scene, targets: readonly Photo[], label: string): Promise<void> {
  const isMasked = paintedOn(photo).length > 0 || photo.layers.some((layer) => pinsOf(layer).length > 0)
  const question = {
    title: 'Copy the masks too?',
    detail:
      'Painted masks, regions and pins suit photos that are framed alike. Without them, each layer covers the whole photo.',
  }
  const answer = isMasked
    ? await useDialogs().ask({ ...question, answers: ['Settings only', 'With masks'] })
    : 'Settings only'
  if (!answer) return
  const layers = photo.layers.filter(({ kind }) => kind !== 'warp' || takesWarps())
  useSelection().changePhoto((_, project) => {
    for (const id of sourcesOf({ ...photo, layers }))
      if (id !== photo.source || layers.some(({ reference }) => reference === id)) project.sources[id] ??= sources[id]
    for (const target of photosOf(project))
      if (targets.some(({ id }) => id === target.id)) target.layers = copiesOf(layers, answer === 'With masks')
  }, label)
  if (layers.length < photo.layers.length) useNotices().note('A clip takes no warp layers, so they were left out')
  if (targets.length > 1) useNotices().note(`Copied the layers to ${targets.length} photos`)
}

function stepPhoto({ photo }: Scene, by: number): void {
  const next = photos()[photos().indexOf(photo) + by]
  if (next) useSelection().select(next.id)
}

const several = (): boolean => photos().length > 1

export const PHOTO_COMMANDS = {
  addPhotos: { label: 'Add photos…', keys: 'CmdOrCtrl+Shift+O', icon: ImagePlus, run: () => choosePictures('photo') },
  addReferences: { label: 'Add references…', keys: 'Shift+R', icon: Plus, run: () => choosePictures('reference') },
  importLooks: { label: 'Import looks…', icon: Plus, run: () => useLooks().choose() },
  removePhoto: onPhoto({ label: 'Remove photo from project', icon: ImageMinus }, ({ photo }) => removePhoto(photo)),
  relink: onPhoto({ label: 'Relink photo…' }, ({ photo }) => relink(photo.source)),
  previous: onPhoto({ label: 'Previous photo', keys: 'CmdOrCtrl+Left', enabled: several }, (scene) =>
    stepPhoto(scene, -1),
  ),
  next: onPhoto({ label: 'Next photo', keys: 'CmdOrCtrl+Right', enabled: several }, (scene) => stepPhoto(scene, 1)),
  copy: onPhoto({ label: 'Copy settings', keys: 'CmdOrCtrl+Shift+C' }, (scene) => (copied.value = scene)),
  paste: onPhoto(
    { label: 'Paste settings', keys: 'CmdOrCtrl+Shift+V', enabled: () => Boolean(copied.value) },
    ({ photo }) => giveLayers(copied.value as Scene, [photo], 'Paste settings'),
  ),
  copyToAll: onPhoto({ label: 'Copy settings to all photos', icon: CopyCheck, enabled: several }, (scene) =>
    giveLayers(
      scene,
      photos().filter((photo) => photo !== scene.photo),
      'Copy settings to all',
    ),
  ),
  export: onPhoto({ label: 'Export…', keys: 'CmdOrCtrl+E' }, () => (useDialogs().sheet = 'export')),
  exportAll: onPhoto(
    { label: 'Export all…', keys: 'CmdOrCtrl+Shift+E', icon: FolderOutput, enabled: several },
    () => (useDialogs().sheet = 'export all'),
  ),
} satisfies Record<string, Command>

const canAdd = (): boolean => hasRoom(photoStack())

export const LAYER_COMMANDS = {
  ...stackCommands(photoStack),
  newRecolour: {
    label: 'New recolour layer',
    keys: 'Shift+C',
    icon: Palette,
    enabled: canAdd,
    run: () => addLayer('recolour'),
  },
  newPaint: {
    label: 'New paint layer',
    keys: 'Shift+P',
    icon: Paintbrush,
    enabled: canAdd,
    run: () => addLayer('paint'),
  },
  newWarp: {
    label: 'New warp layer',
    keys: 'Shift+W',
    icon: Spline,
    enabled: () => canAdd() && takesWarps(),
    run: addWarp,
  },
  learn: { label: 'Learn a look…', keys: 'Shift+L', enabled: hasExemplar, run: () => (useDialogs().sheet = 'learn') },
  newRegion: { label: 'Match a region', keys: 'R', enabled: () => freeLabel() !== undefined, run: addRegion },
  findRegions: onPhoto({ label: 'Find regions', keys: 'A', enabled: hasExemplar }, (scene) =>
    findRegions(scene, useSelection().layer as ShownLayer),
  ),
} satisfies Record<string, Command>

export const PHOTO_MENU: CommandMenu = {
  label: 'Photo',
  groups: groupsOf(PHOTO_COMMANDS, ['previous', 'next'], ['copy', 'paste', 'copyToAll'], ['relink', 'removePhoto']),
}

export const LAYER_MENU: CommandMenu = {
  label: 'Layer',
  groups: groupsOf(
    LAYER_COMMANDS,
    ['newRecolour', 'newPaint', 'newWarp'],
    ...STACK_GROUPS,
    ['newRegion', 'findRegions'],
    ['learn'],
  ),
}
