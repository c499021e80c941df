/** How the piece is shown. None of it is part of the project. */
import { reactive } from 'vue'
import type { Point } from '../masks/shapes'

export const MATERIALS = ['plaster', 'bronze', 'wood', 'marble'] as const
export type Material = (typeof MATERIALS)[number]

interface Staging {
  material: Material
  light: Point
  /** How far down the piece the cross-section is, if there is one. */
  section?: number
}

export const staging = reactive<Staging>({ material: 'plaster', light: { x: -0.55, y: -0.52 } })

/** The millimetres between the table's lines, under a piece `span` long. */
export const rulingFor = (span: number): number => 10 ** Math.floor(Math.log10(span / 3))
