/** How the piece is shown. None of it is part of the project. */
import { reactive } from 'vue'

export const MATERIALS = ['plaster', 'bronze', 'wood', 'marble'] as const
export type Material = (typeof MATERIALS)[number]

export const staging = reactive({
  material: 'plaster' as Material,
  light: { x: -0.55, y: -0.52 },
  /** How far down the piece the cross-section is, if there is one. */
  section: undefined as number | undefined,
})

/** The millimetres between the table's lines, under a piece `span` long. */
export const rulingFor = (span: number): number => 10 ** Math.floor(Math.log10(span / 3))
