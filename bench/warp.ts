/** Time and peak memory of `impasto warp`. The studio's bench times a dragged pin. */
import { join } from 'node:path'
import { readPicture } from '../src/engine/media/read-picture'
import { writePicture } from '../src/engine/media/write-picture'
import { fitWarp } from '../src/engine/warp/fit'
import { emptyMatching } from '../src/engine/warp/matching'
import { warpPicture } from '../src/engine/warp/render'
import { WARP } from '../src/shared/warp'
import type { Inputs } from './inputs'
import { timeCases } from './speed'

const SHAPING = { strength: 1, stiffness: WARP.stiffness.default }
const PINS = [
  { onPhoto: { x: 0.3, y: 0.4 }, onExemplar: { x: 0.38, y: 0.32 } },
  { onPhoto: { x: 0.7, y: 0.45 }, onExemplar: { x: 0.72, y: 0.52 } },
  { onPhoto: { x: 0.5, y: 0.75 }, onExemplar: { x: 0.42, y: 0.78 } },
]

/** The exemplar is the photo itself, bent, so that any photo matches and every pass runs. */
export async function benchWarp(inputs: Inputs, device: string): Promise<boolean> {
  const [photo, geometry] = [await readPicture(await inputs.photo(1224)), join(inputs.folder, 'geometry.jpg')]
  const exemplar = warpPicture(photo, fitWarp(emptyMatching(photo), { ...SHAPING, pins: PINS }))
  await writePicture(geometry, exemplar)
  const cases = (
    [
      [700, 'draft', 3],
      [700, 'standard', 4],
      [700, 'fine', 6],
      [6000, 'standard', 6],
    ] as const
  ).map(([side, quality, seconds]) => {
    const args = ['warp', '--geometry', geometry, '--quality', quality]
    return { name: `warp ${quality}`, side, args, seconds, megabytes: 1000 }
  })
  return timeCases(cases, inputs, device)
}
