/** What a project's clip means, to the page and the engine alike. */
import { hasExtension } from './bridge'
import { shownLayers } from './layers'
import type { Parameters } from './parameters'
import type { Clip } from './project'
import { VIDEO } from './video'

/** A GIF is taken for a picture, except where a clip is asked for. */
export const CLIP_EXTENSIONS = 'mp4 m4v mov webm mkv avi mts m2ts ts mpg mpeg mxf ogv wmv flv dv 3gp y4m'.split(' ')

export const isClipName = (name: string): boolean => hasExtension(name, { kind: { name, extensions: CLIP_EXTENSIONS } })

export const mayBeClip = (name: string): boolean => isClipName(name) || /\.gif$/i.test(name)

/** What is packed passes through memory, so a larger clip is only ever linked. */
export const MOST_PACKED_CLIP_BYTES = 200e6

export const MOST_DRAFT_FRAMES = 120

export const CLIP = { size: VIDEO.size, quality: VIDEO.quality, rate: VIDEO.rate } as const satisfies Parameters

/** Frames `start` up to, but not with, `end`. */
export type Span = Record<'start' | 'end', number>

export const holds = ({ start, end }: Span, frame: number): boolean => start <= frame && frame < end

/** The frames themselves, their motion, or the mask of where that motion is trusted. */
export const CLIP_ASPECTS = ['source', 'flow', 'mask'] as const
export type ClipAspect = (typeof CLIP_ASPECTS)[number]

/** How many frames are fetched and cached together. Motion takes longer to find, so fewer wait for each other. */
export const CHUNK: Record<ClipAspect, number> = { source: 32, flow: 4, mask: 4 }

export function chunkAt(frame: number, aspect: ClipAspect, length: number): Span {
  const start = frame - (frame % CHUNK[aspect])
  return { start, end: Math.min(start + CHUNK[aspect], length) }
}

/** Sound is fetched in pieces of this length, as 16-bit stereo. */
export const SOUND = { seconds: 10, rate: 44_100 }

/** Why a clip cannot be rendered, if it cannot. */
export const clipFault = ({ photo, keys }: Clip): string | undefined =>
  shownLayers(photo).length + keys.length === 0
    ? 'There is nothing to render yet. Give the clip a reference, a look or a painted key.'
    : undefined
