import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { isSpare } from '../../packaging/spare'

const RUNTIME = fileURLToPath(new URL('../../node_modules/onnxruntime-node', import.meta.url))

test.each([
  ['linux', 'x64', ['libonnxruntime.so.1']],
  ['darwin', 'arm64', ['libonnxruntime.1.dylib']],
  ['win32', 'x64', ['DirectML.dll', 'dxcompiler.dll', 'onnxruntime.dll']],
])('an installer for %s %s keeps its own runtime alone', (platform, arch, libraries) => {
  const kept = readdirSync(RUNTIME, { recursive: true }).filter(
    (path) => !isSpare(join('onnxruntime-node', path), { platform, arch }),
  )
  const binaries = kept.filter((path) => /\.(node|dll|dylib|so\.1)$/.test(path)).map((path) => basename(path))
  expect(binaries.sort()).toEqual([...libraries, 'onnxruntime_binding.node'])
  // A folder that is spare goes with all that is in it.
  expect(kept).toEqual(
    expect.arrayContaining(['bin', join('bin/napi-v6', platform), join('bin/napi-v6', platform, arch), 'package.json']),
  )
  expect(isSpare('onnxruntime-node\\bin\\napi-v6\\win32\\arm64', { platform, arch })).toBe(true)
})
