import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** A folder for one test. Returns a function from names to paths in it. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'impasto-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return (...names) => join(folder, ...names)
}
