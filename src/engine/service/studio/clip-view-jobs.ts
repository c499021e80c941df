/** What a lane does to show a clip: its times, its cuts, its frames, their motion and its sound. */
import type { Jobs, Jpeg } from '../../../shared/api'
import type { Span } from '../../../shared/clips'
import type { Source } from '../../../shared/project'
import { createImage } from '../../imaging/image'
import { checkpoint } from '../../media/cancellation'
import { pictureOf, toImage } from '../../media/picture'
import { readPicture } from '../../media/read-picture'
import { readSound } from '../../media/read-sound'
import { asJpeg } from '../../media/stills'
import { endOf } from '../../media/write-clip'
import { glanceAt, motionBetween, type Glance } from '../../video/motion'
import { cutsOf, indexOf, proxiesOf, proxyOf } from '../project/clip-frames'
import type { Workshop } from '../project/rendering'
import { keyOf } from '../project/results'
import { flowView, maskView } from './motion-views'

export function clipViewJobsIn(workshop: Workshop): Pick<Jobs, 'timeClip' | 'findCuts' | 'viewFrames' | 'listen'> {
  const { results, observer } = workshop

  const glanceOf = async (source: Source, frame: number): Promise<Glance> =>
    glanceAt(toImage(await readPicture(source.name, {}, await proxyOf(source, frame, workshop))))

  async function motionViews(source: Source, { start, end }: Span): Promise<Record<'flow' | 'mask', Jpeg[]>> {
    const [flow, mask]: Jpeg[][] = [[], []]
    let before = start > 0 ? await glanceOf(source, start - 1) : undefined
    for (let frame = start; frame < end; frame++) {
      await checkpoint(observer)
      const now = await glanceOf(source, frame)
      const motion = before
        ? motionBetween(now, before)
        : { flow: createImage(now.colours, 2), trust: createImage(now.colours, 1) }
      flow.push(await asJpeg(pictureOf(flowView(motion, now))))
      mask.push(await asJpeg(pictureOf(maskView(motion, now))))
      before = now
    }
    return { flow, mask }
  }

  return {
    async timeClip(source) {
      const clip = await indexOf(source, workshop)
      const ticks = [...clip.times, endOf(clip, clip.times.length)]
      const hasSound = 'sounds' in clip && clip.sounds.length > 0
      return { times: ticks.map((time) => (time - ticks[0]) / clip.timescale), hasSound }
    },

    findCuts: (source) => cutsOf(source, workshop),

    listen: async (source, piece) => readSound(await indexOf(source, workshop), piece, observer),

    async viewFrames(source, aspect, span) {
      const frames =
        aspect === 'source'
          ? await proxiesOf(source, span, workshop)
          : (await results.keep(keyOf('motion', source.hash, span), () => motionViews(source, span)))[aspect]
      await results.prune()
      return frames
    },
  }
}
