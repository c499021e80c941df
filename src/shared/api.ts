/** What the studio's window may ask of the engine, and what the engine tells it meanwhile. */
import type { ClipAspect, Span } from './clips'
import type { FarmSetting, FarmWorker } from './farm'
import type { Progress } from './job'
import type { LearnSettings } from './looks'
import type { ExportSettings } from './parameters'
import type { ClipScene, Project, ReliefScene, Scene, Source, Sources } from './project'
import type { Pin, Place } from './warp'

interface Size {
  width: number
  height: number
}

/** A painted mask: one byte a pixel, stretched over its picture whatever its size. */
export interface Coverage extends Size {
  samples: Uint8Array
}

/** Pixels for the screen: sRGB with alpha. */
export interface Sheet extends Coverage {
  channels: 4
}

/** One area of a picture that has been brought to `size`. */
export interface View {
  size: Size
  area: Size & { left: number; top: number }
}

/** A click of the selecting tool. */
export interface Click extends Place {
  adds: boolean
}

/** A picture that can be selected on: what a scene comes to, or a relief's target. */
export type Selectable = Scene | ReliefScene

/** Those of a figure that draw the eye, or all the others. */
export const PARTS = ['salient', 'plain'] as const
export type Parts = (typeof PARTS)[number]

/** In the order in which they are first needed. */
export const MODELS = ['vgg16', 'dinov2'] as const
export type Model = (typeof MODELS)[number]

/** How finished a result is. `preview` has the layer's own quality, and `final` the canvas's full size too. */
export const STAGES = ['draft', 'preview', 'final'] as const
export type Stage = (typeof STAGES)[number]

/** What a warp layer found in its two pictures. */
export interface Shapes {
  matches: Pin[]
  flipped: boolean
  /** Whether they have too little in common for anything but pins to move the photo. */
  poor: boolean
}

/** A view of a scene, layer by layer, as keys of sheets. */
export interface Drawing {
  stage: Stage
  photo: string
  layers: (Record<'id' | 'effect' | 'composite', string> & { shapes?: Shapes })[]
  /** Those that the window does not have. */
  sheets: Record<string, Sheet>
}

/** What the target's pane shows: all its normals, either of their layers, or the picture that it was made from. */
export const RELIEF_ASPECTS = ['whole', 'structure', 'detail', 'picture'] as const
export type ReliefAspect = (typeof RELIEF_ASPECTS)[number]

/** What is exported: the piece as a solid or height map, or a normal map. */
export const RELIEF_PRODUCTS = ['piece', 'whole', 'structure', 'detail'] as const
export type ReliefProduct = (typeof RELIEF_PRODUCTS)[number]

/** A piece as a height field. Its top is `base + depth * level` mm high. */
export interface Field extends Record<'width' | 'length' | 'base' | 'depth', number> {
  columns: number
  rows: number
  /** Two float32s a pixel: its level, and a number that is positive on the piece and negative off it. */
  samples: Uint8Array
}

export interface ReliefView {
  sheet: Sheet
  outline: Coverage
  /** What the file was read as. */
  kind: 'mesh' | 'normals' | 'height' | 'photo'
  field?: Field
}

export interface Timing {
  /** When each frame starts, and then when the last ends, in seconds from 0. A folder's are at the usual rate. */
  times: number[]
  hasSound: boolean
}

/** A frame for the screen. */
export type Jpeg = Uint8Array

/** A project as it is open. */
export interface Work {
  project: Project
  path?: string
  /** The checksum of the file at `path`, as it was last opened or saved from here. */
  stamp?: string
  unsaved: boolean
  /** Linked sources that are gone or changed. */
  missing: string[]
}

export interface Saving {
  /** The stamp of the file that is to be replaced. Any other is left as it is. Without one, the user has chosen to replace it. */
  over?: string
  /** Masks by their ids, for when the engine has had no room to keep them. */
  masks?: Record<string, Coverage>
}

export interface Saved {
  stamp: string
  /** The name of a clip that was to be packed, and is linked instead. */
  linked?: string
}

export interface Recovery {
  id: string
  title: string
  time: number
}

export interface Welcome {
  /** What was open before the page was reloaded. */
  work?: Work
  /** A project named on the command line. */
  opening?: string
  recent: string[]
  recoverable: Recovery[]
  /** What went wrong while there was no window to tell. */
  mishaps: string[]
}

export type Access = 'read' | 'write' | 'folder'

export interface Listing {
  folder: string
  /** From the root down to `folder`. */
  trail: Record<'name' | 'path', string>[]
  places: Record<'name' | 'path', string>[]
  entries: { name: string; path: string; isFolder: boolean }[]
}

/** A file that the user named, or a folder in which a free name is found. */
export type Destination = { path: string } | { folder: string; extension: string }

export const SAMPLES = {
  photos: ['lake.jpg', 'peaks.jpg'],
  recolour: ['dusk.jpg', 'golden.jpg', 'moonlight.jpg'],
  paint: ['swirls.jpg', 'dabs.jpg', 'ink.jpg'],
  relief: ['scallop.glb', 'scales.png'],
} as const
export type SampleName = (typeof SAMPLES)[keyof typeof SAMPLES][number]

export interface ShelvedLook {
  /** Its size is its thumbnail's. */
  source: Source
  credit: string
  photographic: boolean
  /** False for those that come with Impasto. */
  own: boolean
}

export type Lesson = LearnSettings & Record<'name' | 'credit', string>

export interface FileCalls {
  welcome(): Promise<Welcome>
  linkSource(path: string): Promise<Source>
  embedSource(name: string, contents: Uint8Array): Promise<Source>
  linkClip(path: string): Promise<Source>
  embedClip(name: string, contents: Uint8Array): Promise<Source>
  /** Embeds a file that is likely to be changed again. */
  copySource(path: string): Promise<Source>
  embedSample(name: SampleName): Promise<Source>
  /** Those of `sources` that lie, unchanged, in the folder of the file `beside`. */
  findSources(sources: Sources, beside: string): Promise<Sources>

  openProject(path: string): Promise<Work>
  /** Undefined if the file has been changed by something else, and so was not replaced. */
  saveProject(path: string, project: Project, saving?: Saving): Promise<Saved | undefined>
  autosave(work: Work): Promise<void>
  /** Says which masks, by id, and which sources, by hash, are still needed. */
  tidy(masks: string[], sources: string[]): Promise<void>
  recover(id: string): Promise<Work>
  discardRecovery(id: string): Promise<void>

  listLooks(): Promise<ShelvedLook[]>
  /** Takes a look that was linked or embedded. */
  shelveLook(source: Source): Promise<void>
  shareLook(source: Source, path: string): Promise<void>
  removeLook(hash: string): Promise<void>

  keepMask(id: string, coverage: Coverage): Promise<void>
  loadMask(id: string): Promise<Coverage>
  importMask(path: string): Promise<Coverage>
  importRegions(path: string): Promise<{ label: number; coverage: Coverage }[]>
  exportMask(path: string, mask: string, size: Size, sources: Sources): Promise<void>
  exportRegions(path: string, masks: { label: number; mask: string }[], size: Size, sources: Sources): Promise<void>

  /** Without its password. */
  shownFarm(): Promise<FarmSetting | undefined>
  /** Keeps the setting if the farm answers. An address that is as it was shown keeps its password. */
  joinFarm(farm: FarmSetting): Promise<FarmWorker[]>
  leaveFarm(): Promise<void>

  /** These two stand in for native dialogs, and are refused where there are any. */
  browse(folder?: string): Promise<Listing>
  choose(access: Access, folder: string, names: string[]): Promise<string[]>
}

/** Work that takes time. Each call is given a ticket, by which it reports and is cancelled. */
export interface Jobs {
  /** Downloads what is missing of a model. */
  prepare(model: Model): Promise<void>
  /** With the best results so far, and drafts where there are none. */
  draw(scene: Scene, view: View, have: string[]): Promise<Drawing>
  /** The same, but only the finished picture, and without delaying other work. */
  thumbnail(scene: Scene, size: Size): Promise<Sheet>
  refine(scene: Scene, stage: Stage): Promise<void>
  /** Returns the file's path. */
  export(scene: Scene, destination: Destination, settings: ExportSettings): Promise<string>
  /** The same for several at once, on the farm. Returns the destination. */
  exportOnFarm(scenes: Scene[], destination: Destination, settings: ExportSettings): Promise<string>

  /** From the scenes' own photos, without their layers. The look is put on the shelf. */
  learn(exemplar: Scene, photos: Scene[], lesson: Lesson): Promise<void>

  /** Gets ready for clicks. */
  study(picture: Selectable): Promise<void>
  /** What a click adds, or takes away. */
  select(picture: Selectable, click: Click, earlier: Click[]): Promise<Coverage>
  findRegions(photo: Scene, reference: Scene): Promise<Record<'onPhoto' | 'onReference', Coverage>[]>
  findParts(scene: ReliefScene, wanted: Parts): Promise<Coverage>

  /** Quick, and at most `side` pixels long. `wet` is a mask that is still being painted, and that the engine does not keep. */
  draftRelief(
    scene: ReliefScene,
    aspect: ReliefAspect,
    side: number,
    wet?: { id: string; coverage: Coverage },
  ): Promise<Required<ReliefView>>
  finishRelief(scene: ReliefScene, aspect: ReliefAspect): Promise<Required<ReliefView>>
  /** The target alone, with no piece. */
  viewSource(scene: ReliefScene): Promise<ReliefView>
  exportRelief(scene: ReliefScene, path: string, product: ReliefProduct): Promise<string>

  timeClip(clip: Source): Promise<Timing>
  /** The first frame of every shot but the first. */
  findCuts(clip: Source): Promise<number[]>
  viewFrames(clip: Source, aspect: ClipAspect, span: Span): Promise<Jpeg[]>
  /** One piece of its sound, counted from its first frame. It is short where the sound ends. */
  listen(clip: Source, piece: number): Promise<Uint8Array>
  /** Embeds a frame, at its full size. */
  takeStill(clip: Source, frame: number): Promise<Source>
  /** For each mask that is painted on the clip, the id of that mask on `frame`. Another shot has no regions. */
  followMasks(scene: ClipScene, frame: number): Promise<Record<string, string>>
  /** The frame's key, or else a draft of the layers on that frame alone. */
  draftFrame(scene: ClipScene, frame: number): Promise<Jpeg>
  /** A small, quick render. */
  draftClip(scene: ClipScene, span: Span): Promise<Jpeg[]>
  /** Exports a still to be painted over. It may then be read back. */
  sendFrame(scene: Scene, path: string): Promise<string>
  /** From the in point to the out point. In a folder, the frames get a folder of their own. */
  exportClip(scene: ClipScene, destination: Destination, onFarm: boolean): Promise<string>
}

export interface JobCalls {
  run<Name extends keyof Jobs>(ticket: string, name: Name, ...args: Parameters<Jobs[Name]>): ReturnType<Jobs[Name]>
  cancel(ticket: string): void
  /** Asks a job that can end early, with what it has, to do so. */
  finish(ticket: string): void
}

/** A glimpse is a layer's effect so far, small, or a look's. That of a recolouring is half of its change, about mid-grey. */
export type Report = { progress: Progress } | { note: string } | { glimpse: Sheet; layer: string }

export interface JobEvents {
  report(ticket: string, report: Report): void
}

export type EngineCalls = FileCalls & JobCalls

/** The code with which the engine closes a window's socket when another window takes its place. */
export const REPLACED = 4000
/** Ends the address of a window that has lost its socket. Such a one takes no other's place. */
export const REDIAL = '?again'
