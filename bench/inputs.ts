/** The files that the bench runs on: the user's, or generated ones, at each size. */
import { join } from 'node:path'
import { withLongSide } from '../src/engine/imaging/image'
import { pictureOf, type Picture } from '../src/engine/media/picture'
import { resizePicture } from '../src/engine/media/pipeline'
import { readPicture } from '../src/engine/media/read-picture'
import { writePicture } from '../src/engine/media/write-picture'
import { DUSK, landscape, NOON, strokes } from './scenes'

export interface Inputs {
  folder: string
  /** The photo as a JPEG with that long side. */
  photo(side: number): Promise<string>
  reference: string
  art: string
  /** Only generated pictures have them. */
  masks?: [photo: string, reference: string]
}

export async function prepareInputs(
  folder: string,
  given: { photo?: string; reference?: string; art?: string },
): Promise<Inputs> {
  const save = (name: string, picture: Picture): Promise<string> =>
    writePicture(join(folder, name), picture).then(() => join(folder, name))
  const [noon, dusk] = [
    landscape({ width: 3000, height: 2000 }, NOON, 1),
    landscape({ width: 900, height: 600 }, DUSK, 2),
  ]
  const photo = given.photo ? await readPicture(given.photo) : pictureOf(noon.image)
  const palette = [...Object.values(DUSK), ...Object.values(NOON)]
  return {
    folder,
    photo: async (side) => save(`photo-${side}.jpg`, await resizePicture(photo, withLongSide(photo, side))),
    reference: given.reference ?? (await save('reference.jpg', pictureOf(dusk.image))),
    art: given.art ?? (await save('art.jpg', pictureOf(strokes({ width: 1200, height: 900 }, palette, 3)))),
    masks:
      (given.photo ?? given.reference)
        ? undefined
        : [await save('mask.png', pictureOf(noon.mask)), await save('reference-mask.png', pictureOf(dusk.mask))],
  }
}

/** Copies of a picture, each darker than the last, so that no result for one serves another. */
export async function variantsOf(path: string, folder: string, count: number): Promise<string[]> {
  const picture = await readPicture(path)
  const paths = Array.from({ length: count }, (_, index) => join(folder, `variant-${index}.jpg`))
  for (const [index, each] of paths.entries())
    await writePicture(each, { ...picture, samples: picture.samples.map((value) => value * (1 - index / (2 * count))) })
  return paths
}
