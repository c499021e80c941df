/** Style fusion: the detail of one picture under the colour and light of another. */
import { domainTransform } from '../imaging/domain-transform'
import { guidedUpsampling, type LocalAffine } from '../imaging/guided-filter'
import { longSide, subtract, type Image } from '../imaging/image'

/** sigma_s is 60 px at 512 px, and sigma_r is 1 (Wang 2020, section 3.3). */
const REACH = 60 / 512

/**
 * Eq. 3.7 is `content - RF(content) + RF(stylised)`. The filter is linear, so one pass over the difference serves both
 * terms. Returns what to add to the content, in a form that follows the edges of `photo` at any size.
 */
export function fuse(content: Image, stylised: Image, photo: Image = content, reach = REACH): LocalAffine {
  return guidedUpsampling(
    domainTransform(subtract(stylised, content), photo, { spatial: reach * longSide(photo), range: 1 }),
    photo,
  )
}
