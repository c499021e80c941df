/** Times the built command as a user would run it. */
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { descendantsOf } from './driver'

export interface Cost {
  seconds: number
  megabytes: number
}

const BIN = fileURLToPath(new URL('../bin/impasto.cjs', import.meta.url))
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))'

/** From start to exit, with the process's peak resident memory. */
export async function timeCommand(args: readonly string[]): Promise<Cost> {
  const start = performance.now()
  const { stderr } = await promisify(execFile)(process.execPath, ['--import', REPORT_PEAK, BIN, ...args, '--force'])
  const peaks = Array.from(stderr.matchAll(/^peak (\d+)$/gm), (match) => Number(match[1]))
  return { seconds: (performance.now() - start) / 1000, megabytes: Math.max(...peaks) / 1024 }
}

/** For a command with children: the memory is that of all its processes together, looked at twice a second. */
export async function timeTree(args: readonly string[]): Promise<Cost> {
  let megabytes = 0
  const look = (): number => descendantsOf(process.pid).reduce((sum, each) => sum + each.megabytes, 0)
  const watch = setInterval(() => (megabytes = Math.max(megabytes, look())), 500)
  const { seconds } = await timeCommand(args).finally(() => clearInterval(watch))
  return { seconds, megabytes }
}
