/** What the two kinds of look have in common while they are learnt. */
import type { Quality } from '../../shared/parameters'
import type { Stage } from '../media/look'
import type { Picture } from '../media/picture'
import type { Exemplar } from '../paint/palette'
import type { Engine } from '../style/objective'
import type { Pupil } from './step'

export interface Material extends Engine {
  photos: readonly Picture[]
  exemplar: Exemplar
  colours: Uint8Array
}

/** Takes a step at this learning rate with every stage. */
export type Step = (rate: number) => Promise<void>

/** Learning goes in rounds. Each draws new views of the photos, and depends on the rounds before only through the pupils. */
export type Round = (pupils: Pupil[], random: () => number) => Promise<Step>

export interface Course {
  stages: Omit<Stage, 'weights'>[]
  rounds: Record<Quality, number>
  /** In each round. */
  steps: number
  /** At its highest. */
  rate: number
  prepare(material: Material): Promise<Round>
}
