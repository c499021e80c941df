import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'

export const BIN = fileURLToPath(new URL('../../bin/impasto.cjs', import.meta.url))

/** Runs the built command. */
export function impasto(args, options = {}) {
  return new Promise((resolve) => {
    const settings = { ...options, env: { ...process.env, ...options.env } }
    execFile(process.execPath, [BIN, ...args.map(String)], settings, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
  })
}
