/** A Redis server and Impasto's commands as processes on this computer. The bench and the tests make farms of them. */
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { BIN } from './driver'

export interface Started {
  process: ChildProcess
  /** All that it has printed so far. */
  output(): string
  /** The first match in its output. Rejects if it ends without one. */
  says(pattern: RegExp): Promise<RegExpExecArray>
  /** Its exit code. */
  ended: Promise<number | null>
  stop(signal?: NodeJS.Signals): Promise<number | null>
}

function start(program: string, args: readonly (string | number)[], options: SpawnOptions = {}): Started {
  const child = spawn(program, args.map(String), { ...options, env: { ...process.env, ...options.env }, stdio: 'pipe' })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text: Buffer) => child.emit('said', (output += text.toString())))
  const ended = once(child, 'close').then(([code]) => code as number | null)
  const says: Started['says'] = (pattern) =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const found = pattern.exec(output)
        if (!found) return
        child.off('said', look)
        resolve(found)
      }
      child.on('said', look)
      look()
      ended.then(() => reject(new Error(`It ended without saying ${pattern}:\n${output}`)), reject)
    })
  const stop: Started['stop'] = (signal) => {
    child.kill(signal)
    return ended
  }
  return { process: child, output: () => output, says, ended, stop }
}

export const startImpasto = (args: readonly (string | number)[], options?: SpawnOptions): Started =>
  start(process.execPath, [BIN, ...args], options)

/** A port on loopback that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** It keeps nothing on disk. */
export async function startRedis(
  password: string,
  wanted?: number,
): Promise<Started & { port: number; address: string }> {
  const port = wanted ?? (await freePort())
  const server = start('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password])
  await server.says(/Ready to accept/)
  return { ...server, port, address: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}` }
}
