/** All that is needed to paint one level. */
import type { Image, Size } from '../imaging/image'
import type { Engine } from '../style/objective'
import type { Canvas, Source } from './canvas'
import type { Palette } from './palette'
import type { Level } from './recipes'
import type { Underpainting } from './underpainting'

export interface Work extends Engine {
  level: Level
  /** The size of the level before, if there is one. */
  coarser?: Size
  palette: Palette
  /** The palette's, as they look beside this level. */
  exemplars: Canvas[]
  brushSize: number
  seed: number
  /** Where the level starts from. */
  start: Source
  /** It has its marks already. */
  underpainting?: Underpainting
  /** What the content loss holds it to, and how firmly at each place. Both may be asked for at any size. */
  content(size: Size): Promise<Image>
  firmness(size: Size): Image
  /** Called after each pass over `pixels` pixels. `image` is given when the pass was over the whole picture. */
  onPass(pixels: number, image?: () => Image): void
}
