/** Time and peak memory of `impasto relief`, and the time that a preview takes to follow each kind of change. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeMesh } from '../src/engine/media/mesh-files'
import { writeMap } from '../src/engine/media/write-map'
import { compose, decompose, type Layers } from '../src/engine/relief/layers'
import { modelOf } from '../src/engine/relief/model'
import { patternOf } from '../src/engine/relief/pattern'
import { pieceOf } from '../src/engine/relief/piece'
import type { Shape } from '../src/engine/relief/shape'
import { shapeOf, shapeOfStudy, study } from '../src/engine/relief/source'
import { surfaceOf } from '../src/engine/relief/surface'
import { transferDetail } from '../src/engine/relief/transfer'
import { readSource } from '../src/engine/service/relief-sources'
import { settingsFrom } from '../src/shared/parameters'
import * as declared from '../src/shared/relief'
import { timeCommand } from './command'
import { ball, dome, field, studs } from './relief-inputs'

/** A change that remakes the layers is shown at the smaller side while it is dragged. */
const PREVIEW = { side: 512, dragged: 360, milliseconds: 150, repeats: 15 }
const MEGABYTES = 2000

const verdict = (within: boolean): string => (within ? 'within' : 'OVER')

/** Each target is made only when it is needed, as a child's peak memory starts at its parent's. */
async function generate(path: string): Promise<void> {
  const side = /dome-(\d+)\.png$/.exec(path)?.[1]
  if (!existsSync(path)) await (side ? writeMap(path, dome(Number(side))) : writeMesh(path, ball(5e6)))
}

async function timeCommands(at: (name: string) => string, device: string): Promise<boolean> {
  const detail = ['--detail', at('studs.png')]
  const cases: [name: string, target: string, output: string, seconds: number, more?: string[]][] = [
    ['700 px to a height map', 'dome-700.png', 'png', 1],
    ['700 px with detail to STL', 'dome-700.png', 'stl', 2, detail],
    ['700 px with `fine` detail', 'dome-700.png', 'png', 110 / 3, [...detail, '--quality', 'fine']],
    ['2048 px to a height map', 'dome-2048.png', 'png', 3],
    ['2048 px with detail to 3MF', 'dome-2048.png', '3mf', 8, detail],
    ['4096 px to a height map', 'dome-4096.png', 'png', 12],
    ['4096 px with detail to an STL disc', 'dome-4096.png', 'stl', 30, [...detail, '--plate', 'disc', '--rim', '3']],
    ['5 million triangles of STL to STL', 'ball.stl', 'stl', 15],
    ['5 million triangles of OBJ to STL', 'ball.obj', 'stl', 15],
  ]
  console.log(`\n| Relief on ${device} | Seconds | Peak MB | Budget |\n| --- | --- | --- | --- |`)
  let allWithin = true
  for (const [name, target, output, budget, more = []] of cases) {
    await generate(at(target))
    const args = ['relief', at(target), '-o', at(`relief.${output}`), '--device', device, ...more]
    const { seconds, megabytes } = await timeCommand(args)
    const within = seconds <= budget && megabytes <= MEGABYTES
    const limits = `${verdict(within)} ${budget.toPrecision(2)} s, ${MEGABYTES} MB`
    console.log(`| ${name} | ${seconds.toFixed(1)} | ${megabytes.toFixed(0)} | ${limits} |`)
    allWithin &&= within
  }
  return allWithin
}

type Change = [name: string, heldAt: number, run: (step: number) => unknown]

/** Each change runs its own stage and all that follow, up to the height field in millimetres. */
async function changesAt(at: (name: string) => string, side: number): Promise<Change[]> {
  const { RELIEF_VIEW, RELIEF_PICTURE, RELIEF_SPLIT, RELIEF_LAYER, RELIEF_SURFACE, RELIEF_SOLID } = declared
  const usual = {
    ...settingsFrom({ ...RELIEF_VIEW, ...RELIEF_PICTURE, ...RELIEF_SPLIT }),
    ...settingsFrom({ ...RELIEF_LAYER, ...RELIEF_SURFACE, ...RELIEF_SOLID }),
    size: side,
  }
  const mesh = { model: modelOf(ball(100_000)) }
  const shape = await shapeOf(await readSource(at('dome-700.png')), usual)
  const pattern = patternOf(await shapeOf(await readSource(at('studs.png')), usual))
  const photo = await study(await readSource(at('dome-700.png')), { ...usual, as: 'photo' })
  const mask = field(side, (x, y) => Number(x + y < 0.6))
  const split = decompose(shape, usual)
  const layered = transferDetail(shape, split, { pattern, mask, settings: usual })
  const relief = surfaceOf(shape, compose(shape, layered, usual), usual)

  const fromLayers = (layers: Layers, of = shape): unknown =>
    pieceOf(surfaceOf(of, compose(of, layers, usual), usual), usual)
  const fromSplit = (layers: Layers, followForm = 0, of = shape): unknown =>
    fromLayers(transferDetail(of, layers, { pattern, mask, settings: { ...usual, followForm } }), of)
  const fromShape = (of: Shape): unknown => fromSplit(decompose(of, usual), 0, of)
  const turned = (yaw: number): Promise<Shape> => shapeOf(mesh, { ...usual, yaw, quality: 'draft' })
  return [
    ['Plate or rim', PREVIEW.side, () => pieceOf(relief, { ...usual, plate: 'cut-out', rim: 3 })],
    ['Flatness or detail', PREVIEW.side, () => fromLayers(layered)],
    ["A stroke, or a layer's scale", PREVIEW.side, () => fromSplit(split)],
    ['The same, following the form', PREVIEW.side, () => fromSplit(split, 1)],
    ['Detail size', PREVIEW.dragged, () => fromShape(shape)],
    ["A picture's roundness", PREVIEW.dragged, () => fromShape(shapeOfStudy(photo, usual))],
    ['Turning 100,000 triangles', PREVIEW.dragged, (step) => turned(5 * step).then(fromShape)],
  ]
}

async function medianTime([, , run]: Change): Promise<number> {
  const times = new Float64Array(PREVIEW.repeats)
  for (let step = 0; step < times.length; step++) {
    const start = performance.now()
    await run(step)
    times[step] = performance.now() - start
  }
  return times.sort()[times.length >> 1]
}

async function timePreviews(at: (name: string) => string): Promise<boolean> {
  const { side, dragged, milliseconds } = PREVIEW
  const [full, small] = [await changesAt(at, side), await changesAt(at, dragged)]
  console.log(`\n| Relief preview | ms at ${side} px | ms at ${dragged} px | Budget |\n| --- | --- | --- | --- |`)
  let allWithin = true
  for (const [index, [name, heldAt]] of full.entries()) {
    const times = [await medianTime(full[index]), await medianTime(small[index])]
    const within = times[heldAt === side ? 0 : 1] <= milliseconds
    const cells = times.map((time) => time.toFixed(0)).join(' | ')
    console.log(`| ${name} | ${cells} | ${verdict(within)} ${milliseconds} ms at ${heldAt} px |`)
    allWithin &&= within
  }
  return allWithin
}

/** Prints two tables. Returns whether every case was within its budget. */
export async function benchRelief(folder: string, device: string): Promise<boolean> {
  const at = (name: string): string => join(folder, name)
  await writeMap(at('studs.png'), studs(512))
  return [await timeCommands(at, device), await timePreviews(at)].every(Boolean)
}
