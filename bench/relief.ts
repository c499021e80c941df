/** Time and peak memory of `impasto relief`. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeMesh } from '../src/engine/media/mesh-files'
import { writeMap } from '../src/engine/media/write-map'
import { timeCommand } from './command'
import { ball, dome, studs } from './relief-inputs'

const MEGABYTES = 2000

const verdict = (within: boolean): string => (within ? 'within' : 'OVER')

/** Each target is made only when it is needed, as a child's peak memory starts at its parent's. */
async function generate(path: string): Promise<void> {
  const side = /dome-(\d+)\.png$/.exec(path)?.[1]
  if (!existsSync(path)) await (side ? writeMap(path, dome(Number(side))) : writeMesh(path, ball(5e6)))
}

/** Prints a table. Returns whether every case was within its budget. */
export async function benchRelief(folder: string, device: string): Promise<boolean> {
  const at = (name: string): string => join(folder, name)
  await writeMap(at('studs.png'), studs(512))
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
