import type { Size } from '../../engine/imaging/image'
import type { Coverage, Selectable } from '../../shared/api'
import { useDocument } from '../document/document'
import { engine } from '../link/connection'
import { useMasks } from './masks'

/** A place in the project that holds a mask. */
export interface Paintable {
  key: string
  /** What the mask lies over, for selecting by clicks. */
  picture: Selectable
  /** That of a new mask. */
  size: Size
  mask?: string
  /** Whether having no mask means everywhere, not nowhere. */
  whole?: boolean
  /** What having no mask means, if it is neither. */
  found?: Coverage
  /** Masks that give way to this one. */
  rivals: string[]
  /** Makes one step of history. `replaced` takes each rival to its new id. */
  store(label: string, mask: string | undefined, replaced: ReadonlyMap<string, string>): void
  /** From a PNG file, and to one. */
  import(path: string): Promise<void>
  export(path: string): Promise<void>
}

/** A mask with no rivals, which is exported in black and white at the size of its `picture`. */
export function loneMask(picture: Size, own: Omit<Paintable, 'rivals' | 'import' | 'export'>): Paintable {
  return {
    ...own,
    rivals: [],
    import: async (path) => own.store('Import mask', useMasks().keep(await engine.importMask(path)), new Map()),
    export: (path) => engine.exportMask(path, own.mask as string, picture, useDocument().committed.sources),
  }
}
