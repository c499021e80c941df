/** What a layer means: which of its settings take computing, and which only mix its result with what is beneath. */
import { PAINT_LAYER, RECOLOUR, settingsFrom } from './parameters'
import type { Clip, Layer, Photo, Project, Region, Relief, Scene } from './project'
import { WARP_LAYER, type Pin } from './warp'

export const MOST_LAYERS = 64
export const MOST_PINS = 99

/** By Photoshop's names. */
export const BLEND_MODES = [
  'normal',
  'darken',
  'multiply',
  'lighten',
  'screen',
  'overlay',
  'soft light',
  'hard light',
  'difference',
  'hue',
  'saturation',
  'color',
  'luminosity',
] as const
export type BlendMode = (typeof BLEND_MODES)[number]

export function newLayer(id: string, kind: Layer['kind'], reference?: string): Layer {
  const common = { id, reference, visible: true, opacity: 1, blend: 'normal' as const, regions: [] }
  if (kind === 'warp') return { ...common, kind, name: 'Warp', settings: settingsFrom(WARP_LAYER), pins: {} }
  return kind === 'paint'
    ? { ...common, kind, name: 'Paint', settings: settingsFrom(PAINT_LAYER) }
    : { ...common, kind, name: 'Recolour', settings: settingsFrom(RECOLOUR) }
}

export interface Mixing {
  /** Fades the layer's result toward its content, before it is blended. */
  strength: number
  blend: BlendMode
  opacity: number
  mask?: string
}

export function mixingOf({ kind, settings, blend, opacity, mask }: Layer): Mixing {
  return { strength: kind === 'recolour' ? settings.strength : 1, blend, opacity, mask }
}

export type ShownLayer = Layer & { reference: string }

export const shownLayers = ({ layers }: Photo): ShownLayer[] =>
  layers.filter((layer): layer is ShownLayer => layer.visible && layer.reference !== undefined)

/** Why a photo's layers cannot be exported as a LUT, if they cannot. */
export const lutFault = (photo: Photo): string | undefined =>
  shownLayers(photo).some(({ kind }) => kind !== 'recolour')
    ? 'A LUT holds colour but no brushwork or shape. Hide the paint and warp layers to export one.'
    : undefined

export type PairedRegion = Pick<Region, 'label'> & Record<'onPhoto' | 'onReference', string>

/** A region counts once it is painted on both pictures. */
export function pairedRegions({ regions, reference = '' }: Layer): PairedRegion[] {
  return regions.flatMap(({ label, onPhoto, onReferences: { [reference]: onReference } }) =>
    onPhoto && onReference ? [{ label, onPhoto, onReference }] : [],
  )
}

/** Where a painting keeps the photo's detail, or a warp its shape. */
export const protectionOf = (layer: Layer): string | undefined => ('protect' in layer ? layer.protect : undefined)

export const pinsOf = (layer: Layer): Pin[] => (layer.kind === 'warp' && layer.pins[layer.reference ?? '']) || []

/** All that a layer's slow work depends on, besides its two pictures. */
export function briefOf(layer: Layer): unknown[] {
  if (layer.kind === 'warp') return [layer.kind, layer.settings.quality, layer.settings.flip]
  const own =
    layer.kind === 'paint' ? [layer.settings, layer.protect ?? null] : [layer.settings.quality, layer.settings.seed]
  return [layer.kind, pairedRegions(layer), ...own]
}

/** The same for two scenes that have the same picture, or the same slow work: how the top layer is finished is no part of that. */
export function sceneKey({ photo, sources }: Scene, of: 'picture' | 'work'): string {
  const layers = shownLayers(photo).map((layer, index, all) => [
    sources[layer.reference],
    briefOf(layer),
    (of === 'picture' || index < all.length - 1) && [
      mixingOf(layer),
      layer.settings,
      pinsOf(layer),
      protectionOf(layer),
    ],
  ])
  return JSON.stringify([sources[photo.source], photo.size, layers])
}

const given = (ids: (string | undefined)[]): string[] => [...new Set(ids)].filter((id) => id !== undefined)

export const sourcesOf = ({ source, layers }: Photo): string[] =>
  given([source, ...layers.map(({ reference }) => reference)])

/** Those that its picture is made from. */
export const shownSources = (photo: Photo): string[] => sourcesOf({ ...photo, layers: shownLayers(photo) })

export const reliefSources = ({ source, layers }: Relief): string[] =>
  given([source, ...layers.map((layer) => layer.source)])

export const shownReliefSources = (relief: Relief): string[] =>
  reliefSources({ ...relief, layers: relief.layers.filter(({ visible }) => visible) })

export const clipSources = ({ source, photo, keys }: Clip): string[] =>
  given([source, ...sourcesOf(photo), ...keys.map((key) => key.source)])

export const shownClipSources = (clip: Clip): string[] =>
  clipSources({ ...clip, photo: { ...clip.photo, layers: shownLayers(clip.photo) } })

export const sourcesInUse = ({
  photos,
  references,
  relief,
  clip,
}: Pick<Project, 'photos' | 'references' | 'relief' | 'clip'>): string[] =>
  given([
    ...photos.flatMap(sourcesOf),
    ...references,
    ...(relief ? reliefSources(relief) : []),
    ...(clip ? clipSources(clip) : []),
  ])

/** All that have a stack of layers. */
export const photosOf = ({ photos, clip }: Project): Photo[] => (clip ? [...photos, clip.photo] : photos)

/** The masks that lie on the photo itself, and not on a reference. */
export const paintedOn = ({ layers }: Pick<Photo, 'layers'>): string[] =>
  given(layers.flatMap((layer) => [layer.mask, protectionOf(layer), ...layer.regions.map(({ onPhoto }) => onPhoto)]))

/** Those masks exchanged for others, by their ids. One that is given no other is dropped. */
export function withMasks(layer: Layer, others: Readonly<Record<string, string | undefined>>): Layer {
  const [mask, protect] = [others[layer.mask ?? ''], others[protectionOf(layer) ?? '']]
  const regions = layer.regions.map((region) => ({ ...region, onPhoto: others[region.onPhoto ?? ''] }))
  return { ...layer, mask, regions, ...(layer.kind !== 'recolour' && { protect }) }
}

const layerMasks = (layer: Layer): (string | undefined)[] => [
  layer.mask,
  protectionOf(layer),
  ...layer.regions.flatMap(({ onPhoto, onReferences }) => [onPhoto, ...Object.values(onReferences)]),
]

export const masksOf = (project: Project): string[] =>
  given([
    ...photosOf(project).flatMap(({ layers }) => layers.flatMap(layerMasks)),
    project.relief?.outline,
    ...(project.relief?.layers.flatMap(({ mask, sourceMask }) => [mask, sourceMask]) ?? []),
  ])
