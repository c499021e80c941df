/** The commands of the Recolour and Paint workspaces. */
import { ImageMinus, ImagePlus, Paintbrush, Palette, Plus, Spline } from '@lucide/vue'
import { shallowRef } from 'vue'
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { relink } from '../document/sources'
import { useWaits } from '../jobs/waits'
import { hasRoom, STACK_GROUPS, stackCommands } from '../layers/stack'
import { useLooks } from '../looks/shelf'
import { commandsOn, groupsOf, type Command, type CommandMenu } from '../shell/command'
import { useDialogs } from '../shell/dialogs'
import { giveLayers } from './copying'
import { findRegions } from './find-regions'
import { choosePictures, removePhoto } from './intake'
import { addLayer, addRegion, addWarp, freeLabel, hasExemplar, photoStack, takesWarps } from './layer-edits'
import { useSelection } from './selection'
import { useShoot } from './shoot'

const copied = shallowRef<Scene>()
const onPhoto = commandsOn(() => useSelection().scene)

function stepPhoto(by: number): void {
  const shoot = useShoot()
  const next = shoot.photos[shoot.place + by]
  if (next) shoot.show(next)
}

const several = (): boolean => useShoot().photos.length > 1
/** While photos are being added or given regions, an export would go without them. */
const isSettled = (): boolean => !useWaits().latest

export const PHOTO_COMMANDS = {
  addPhotos: { label: 'Add photos…', keys: 'CmdOrCtrl+Shift+O', icon: ImagePlus, run: () => choosePictures('photo') },
  addReferences: { label: 'Add references…', keys: 'Shift+R', icon: Plus, run: () => choosePictures('reference') },
  importLooks: { label: 'Import looks…', icon: Plus, run: () => useLooks().choose() },
  removePhoto: onPhoto({ label: 'Remove photo from project', icon: ImageMinus }, ({ photo }) => removePhoto(photo)),
  relink: onPhoto({ label: 'Relink photo…' }, ({ photo }) => relink(photo.source)),
  previous: onPhoto({ label: 'Previous photo', keys: 'CmdOrCtrl+Left', otherKeys: ['Left'], enabled: several }, () =>
    stepPhoto(-1),
  ),
  next: onPhoto({ label: 'Next photo', keys: 'CmdOrCtrl+Right', otherKeys: ['Right'], enabled: several }, () =>
    stepPhoto(1),
  ),
  copy: onPhoto({ label: 'Copy layers', keys: 'CmdOrCtrl+Shift+C' }, (scene) => (copied.value = scene)),
  paste: onPhoto(
    { label: 'Paste layers', keys: 'CmdOrCtrl+Shift+V', enabled: () => Boolean(copied.value) },
    ({ photo }) => giveLayers(copied.value as Scene, [photo], 'Paste layers'),
  ),
  export: onPhoto({ label: 'Export…', keys: 'CmdOrCtrl+E', enabled: isSettled }, () => (useDialogs().sheet = 'export')),
} satisfies Record<string, Command>

/** They act on the photos that are picked, or else on all, and are named for which. */
export function batchCommands(): Record<'copy' | 'export', Command> {
  const shoot = useShoot()
  const isAll = shoot.picked.length === 0
  return {
    copy: onPhoto({ label: `Copy settings to ${isAll ? 'all' : 'picked'} photos`, enabled: several }, (scene) =>
      giveLayers(
        scene,
        shoot.batch.filter((photo) => photo !== scene.photo),
        'Copy settings',
      ),
    ),
    export: onPhoto(
      {
        label: `Export ${isAll ? 'all' : 'picked'}…`,
        keys: 'CmdOrCtrl+Shift+E',
        enabled: () => several() && isSettled(),
      },
      () => (useDialogs().sheet = 'export all'),
    ),
  }
}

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

export function photoMenu(): CommandMenu {
  const commands = { ...PHOTO_COMMANDS, copyToMany: batchCommands().copy }
  return {
    label: 'Photo',
    groups: groupsOf(commands, ['previous', 'next'], ['copy', 'paste', 'copyToMany'], ['relink', 'removePhoto']),
  }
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
