/** The files and folders that the user has chosen. The engine touches no others of theirs. */
import type { Access } from '../../../shared/api'

export interface Keeper {
  grant(access: Access, paths: string[]): void
  /** Those of `paths` that were not granted. */
  refused(access: Access, paths: string[]): string[]
}

export function createKeeper(): Keeper {
  const granted = { read: new Set<string>(), write: new Set<string>(), folder: new Set<string>() }
  return {
    grant: (access, paths) => paths.forEach((path) => granted[access].add(path)),
    refused: (access, paths) => paths.filter((path) => !granted[access].has(path)),
  }
}
