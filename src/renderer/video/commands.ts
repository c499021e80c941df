/** The commands of the Video workspace. The keys are those of video editors. */
import {
  ArrowRightFromLine,
  ArrowRightToLine,
  DiamondPlus,
  ImageUp,
  PanelLeft,
  SkipBack,
  SkipForward,
  StepBack,
  StepForward,
  VolumeX,
  ZoomIn,
  ZoomOut,
} from '@lucide/vue'
import type { Clip } from '../../shared/project'
import { relink } from '../document/sources'
import { PHOTO_COMMANDS } from '../photo/commands'
import { commandsOn, groupsOf, type Command, type CommandMenu, type Described } from '../shell/command'
import { useDialogs } from '../shell/dialogs'
import { useClip } from './clip'
import { useDrafts } from './drafts'
import { chooseClip, removeClip } from './intake'
import { useKeys } from './keys'
import { usePlayer } from './player'
import { useReel } from './reel'
import { useRuler } from './ruler'

const hasClip = (): boolean => Boolean(useClip().clip)
const clipNow = (): Clip => useClip().clip as Clip

/** Once the clip has been read. */
const onFrame = commandsOn(() => (hasClip() && useReel().length > 0 ? usePlayer().frame : undefined))

const going = (command: Described, to: (frame: number) => number): Command =>
  onFrame(command, (frame) => usePlayer().seek(to(frame)))

const landmarks = (): number[] => [...(useReel().cuts ?? []), ...clipNow().keys.map(({ frame }) => frame)]
const isAway = (): boolean => usePlayer().frame !== clipNow().frame

export const PLAY_COMMANDS = {
  toggle: onFrame({ label: 'Play or pause', name: 'Play or pause, as Space does', keys: 'K' }, () =>
    usePlayer().toggle(),
  ),
  mute: {
    label: 'Mute',
    keys: 'M',
    icon: VolumeX,
    enabled: () => Boolean(useReel().timing?.hasSound),
    checked: () => usePlayer().muted,
    run: () => (usePlayer().muted = !usePlayer().muted),
  },
  draft: onFrame({ label: 'Preview a draft', keys: 'D', enabled: () => !useDrafts().isBare }, () => useDrafts().make()),
  back: going({ label: 'Previous frame', keys: 'Left', icon: StepBack }, (frame) => frame - 1),
  on: going({ label: 'Next frame', keys: 'Right', icon: StepForward }, (frame) => frame + 1),
  farBack: going({ label: 'Back ten frames', keys: 'Shift+Left' }, (frame) => frame - 10),
  farOn: going({ label: 'On ten frames', keys: 'Shift+Right' }, (frame) => frame + 10),
  lastMark: going({ label: 'Previous cut or key', keys: 'Up' }, (frame) =>
    Math.max(0, ...landmarks().filter((mark) => mark < frame)),
  ),
  nextMark: going({ label: 'Next cut or key', keys: 'Down' }, (frame) =>
    Math.min(...landmarks().filter((mark) => mark > frame)),
  ),
  first: going({ label: 'First frame', keys: 'Home', icon: SkipBack }, () => 0),
  last: going({ label: 'Last frame', keys: 'End', icon: SkipForward }, () => Infinity),
  toIn: going({ label: 'Go to in point', keys: 'Shift+I' }, () => useReel().range.start),
  toOut: going({ label: 'Go to out point', keys: 'Shift+O' }, () => useReel().range.end - 1),
  zoomIn: onFrame({ label: 'Zoom timeline in', keys: '=', icon: ZoomIn }, (frame) => useRuler().zoom(2, frame + 0.5)),
  zoomOut: onFrame(
    { label: 'Zoom timeline out', keys: '-', icon: ZoomOut, enabled: () => useRuler().zoomed },
    (frame) => useRuler().zoom(1 / 2, frame + 0.5),
  ),
  pair: {
    label: 'Source beside result',
    keys: 'Shift+Y',
    icon: PanelLeft,
    checked: () => usePlayer().paired,
    run: () => (usePlayer().paired = !usePlayer().paired),
  },
} satisfies Record<string, Command>

export const CLIP_COMMANDS = {
  open: { label: 'Open clip…', keys: 'CmdOrCtrl+Shift+L', run: () => chooseClip(false) },
  openFolder: { label: 'Open folder of frames…', run: () => chooseClip(true) },
  markIn: onFrame({ label: 'Set in point', keys: 'I', icon: ArrowRightFromLine }, (frame) =>
    useReel().mark('in', frame, 'Set in point'),
  ),
  markOut: onFrame({ label: 'Set out point', keys: 'O', icon: ArrowRightToLine }, (frame) =>
    useReel().mark('out', frame, 'Set out point'),
  ),
  unmark: onFrame(
    {
      label: 'Clear in and out points',
      keys: 'Shift+X',
      enabled: () => useReel().range.end - useReel().range.start < useReel().length,
    },
    () => useClip().change((clip) => (clip.range = { start: 0 }), 'Clear in and out points'),
  ),
  moveLayers: onFrame({ label: 'Paint masks on this frame', keys: 'F', enabled: isAway }, (frame) =>
    useKeys().moveLayers(frame),
  ),
  toLayers: going({ label: 'Go to the masks’ frame', keys: 'Shift+F', enabled: isAway }, () => clipNow().frame),
  send: onFrame({ label: 'Send frame out…', keys: 'Shift+S', icon: ImageUp }, (frame) => useKeys().send(frame)),
  bringBack: onFrame({ label: 'Bring frames back', keys: 'Shift+B', enabled: () => useKeys().out.length > 0 }, () =>
    useKeys().bringBack(),
  ),
  addKeys: onFrame({ label: 'Add keys…', keys: 'Shift+K', icon: DiamondPlus }, () => useKeys().choose()),
  removeKey: onFrame(
    { label: 'Remove key', keys: 'Shift+Delete', enabled: () => useDrafts().isKey(usePlayer().frame) },
    (frame) => useKeys().remove(frame),
  ),
  relink: { label: 'Relink clip…', enabled: hasClip, run: () => relink(clipNow().source) },
  remove: { label: 'Remove clip from project', enabled: hasClip, run: removeClip },
  export: onFrame({ label: 'Export…', keys: 'CmdOrCtrl+E' }, () => (useDialogs().sheet = 'export')),
} satisfies Record<string, Command>

export const CLIP_MENU: CommandMenu = {
  label: 'Clip',
  groups: [
    ...groupsOf(
      CLIP_COMMANDS,
      ['markIn', 'markOut', 'unmark'],
      ['moveLayers', 'toLayers'],
      ['send', 'bringBack', 'addKeys', 'removeKey'],
    ),
    ...groupsOf(PHOTO_COMMANDS, ['copy', 'paste']),
    ...groupsOf(CLIP_COMMANDS, ['relink', 'remove']),
  ],
}

export const PLAY_MENU: CommandMenu = {
  label: 'Play',
  groups: groupsOf(
    PLAY_COMMANDS,
    ['toggle', 'mute', 'draft'],
    ['back', 'on', 'farBack', 'farOn', 'lastMark', 'nextMark'],
    ['first', 'last', 'toIn', 'toOut'],
    ['zoomIn', 'zoomOut', 'pair'],
  ),
}
