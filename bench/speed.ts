/** Time and peak memory of each command, small and large, beside its budget on two cores. */
import { join } from 'node:path'
import { timeCommand } from './command'
import type { Inputs } from './inputs'

interface Case {
  name: string
  side: number
  args: string[]
  seconds: number
  megabytes: number
}

export function recolourCases({ reference, masks }: Inputs): Case[] {
  const regions = masks ? ['--mask', masks[0], '--style-mask', masks[1]] : []
  const one = (side: number, quality: string, seconds: number, more: string[] = []): Case => ({
    name: `recolour ${quality}${more.length > 0 ? ', masked' : ''}`,
    side,
    args: ['recolour', '--style', reference, '--quality', quality, ...more],
    seconds,
    megabytes: 1000,
  })
  return [
    one(700, 'draft', 1, regions),
    one(700, 'standard', 3, regions),
    one(700, 'fine', 20, regions),
    one(6000, 'draft', 1.5),
    one(6000, 'standard', 4),
    one(6000, 'standard', 6, regions),
  ]
}

export function paintCases({ art }: Inputs): Case[] {
  const one = (side: number, quality: string, seconds: number): Case => ({
    name: `paint ${quality}`,
    side,
    args: ['paint', '--style', art, '--quality', quality],
    seconds,
    megabytes: 2000,
  })
  return [
    one(256, 'standard', 4),
    one(512, 'draft', 2),
    one(512, 'standard', 6),
    one(512, 'fine', 60),
    one(1024, 'standard', 12),
    one(2048, 'standard', 35),
    one(4096, 'standard', 120),
  ]
}

/** Prints a table. Returns whether every case was within its budget. */
export async function timeCases(cases: readonly Case[], inputs: Inputs, device: string): Promise<boolean> {
  console.log(`\n| On ${device} | Long side | Seconds | Peak MB | Budget |\n| --- | --- | --- | --- | --- |`)
  let allWithin = true
  for (const { name, side, args, seconds, megabytes } of cases) {
    const cost = await timeCommand([
      ...args,
      await inputs.photo(side),
      '-o',
      join(inputs.folder, 'result.jpg'),
      '--device',
      device,
    ])
    const within = cost.seconds <= seconds && cost.megabytes <= megabytes
    console.log(
      `| ${name} | ${side} | ${cost.seconds.toFixed(1)} | ${cost.megabytes.toFixed(0)} | ${within ? 'within' : 'OVER'} ${seconds} s, ${megabytes} MB |`,
    )
    allWithin &&= within
  }
  return allWithin
}
