/** Learning a look in the studio. It goes straight to the shelf. */
import type { Jobs } from '../../../shared/api'
import type { Scene } from '../../../shared/project'
import { studyCopy } from '../../looks/learn'
import { encodeLook } from '../../media/look'
import type { Picture } from '../../media/picture'
import { learnResumably } from '../look-checkpoints'
import { decoded, type Workshop } from '../project/rendering'
import { shelve } from './look-shelf'

export function learnJobIn(workshop: Workshop): Pick<Jobs, 'learn'> {
  const { runtime, enough } = workshop
  const pictureOf = ({ photo, sources }: Scene): Promise<Picture> => decoded(sources[photo.source], workshop)
  return {
    async learn(exemplar, scenes, { photo: photographic, ...lesson }) {
      const observer = workshop.observerOf?.('') ?? workshop.observer
      const photos: Picture[] = []
      for (const scene of scenes) photos.push(await studyCopy(await pictureOf(scene)))
      const learning = { ...lesson, photographic, photos, exemplar: await pictureOf(exemplar), enough }
      await learnResumably(learning, (look) => shelve(encodeLook(look), lesson.name), runtime, observer)
    },
  }
}
