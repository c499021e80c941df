/** What things are called on the screen. */
import type { Work } from './api'

export const fileNameOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? path

export const stemOf = (path: string): string => fileNameOf(path).replace(/(?<=.)\.[^.]*$/, '')

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1)

/** An unsaved project goes by its first photo, its clip, or its relief's target. */
export function titleOf({ project: { photos, clip, relief, sources }, path }: Pick<Work, 'project' | 'path'>): string {
  const first = photos.at(0) ?? clip ?? relief
  return stemOf(path ?? (first ? sources[first.source].name : 'Untitled'))
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`
  return `${Math.floor(Math.round(seconds) / 60)} min ${Math.round(seconds) % 60} s`
}

export const dateInWords = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
