/**
 * Lays out what an installer for this system holds, from the build: `npm run stage`.
 *
 *   app/                 The shell, which electron-builder packs into its archive
 *   resources/engine/    Node, ffmpeg, the engine and its packages, as plain files
 *   resources/THIRD-PARTY-NOTICES.txt
 *
 * Node and ffmpeg are the ones that this runs with, so each system stages its own installer.
 */
import { execSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import manifest from '../package.json'
import { gatherNotices } from './notices'
import { findFfmpeg, findNode } from './programs'
import { isSpare } from './spare'

const ROOT = fileURLToPath(new URL('..', import.meta.url))
const OUT = resolve(process.argv[2] ?? join(ROOT, 'out'))
const [APP, RESOURCES, ENGINE] = ['app', 'resources', 'resources/engine'].map((name) => join(OUT, name))
const SHELL = ['dist/main', 'dist/preload']

const isWindows = process.platform === 'win32'
const executable = (name: string): string => (isWindows ? `${name}.exe` : name)
const copy = (from: string, to: string): void => cpSync(resolve(ROOT, from), to, { recursive: true, dereference: true })
const remove = (path: string): void => rmSync(path, { recursive: true, force: true })

function stageShell(): void {
  for (const name of SHELL) copy(name, join(APP, name))
  const { name, productName, version, description, author, license, main } = manifest
  const own = { name, productName, version, description, author, license, main, desktopName: 'impasto-studio.desktop' }
  writeFileSync(join(APP, 'package.json'), JSON.stringify(own, undefined, 2))
}

function stageEngine(): void {
  for (const name of [...manifest.files, 'package.json', 'package-lock.json']) copy(name, join(ENGINE, name))
  // Of the packages with install scripts only ffmpeg-static needs its own, and it is given its program below.
  execSync('npm ci --omit=dev --ignore-scripts --no-bin-links --no-audit', { cwd: ENGINE, stdio: 'inherit' })
  for (const name of [...SHELL, 'package-lock.json', 'bin/without-cuda.cjs']) remove(join(ENGINE, name))
  const packages = join(ENGINE, 'node_modules')
  for (const path of readdirSync(packages, { recursive: true, encoding: 'utf8' }))
    if (isSpare(path, process)) remove(join(packages, path))
  const launcher = isWindows ? 'impasto.cmd' : 'impasto'
  copy(`packaging/launchers/${launcher}`, join(ENGINE, 'bin', launcher))
}

function stageProgram(from: string, to: string): void {
  copy(from, executable(join(ENGINE, to)))
  chmodSync(executable(join(ENGINE, to)), 0o755)
}

/** ONNX Runtime is linked against these, and a new Windows does not have them. */
function stageVisualCpp(): void {
  const beside = join(ENGINE, 'node_modules/onnxruntime-node/bin/napi-v6/win32', process.arch)
  for (const name of ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'])
    copy(`${process.env.SystemRoot}/System32/${name}.dll`, join(beside, `${name}.dll`))
}

const [node, ffmpeg] = [findNode(), findFfmpeg()]
for (const folder of [APP, RESOURCES]) remove(folder)
mkdirSync(ENGINE, { recursive: true })
stageShell()
stageEngine()
stageProgram(node.path, 'node')
stageProgram(ffmpeg.path, 'node_modules/ffmpeg-static/ffmpeg')
if (isWindows) stageVisualCpp()
copy('LICENSE', join(RESOURCES, 'LICENSE.txt'))
writeFileSync(join(RESOURCES, 'THIRD-PARTY-NOTICES.txt'), await gatherNotices(ROOT, ENGINE, [node, ffmpeg]))
console.log(`Staged in ${OUT}`)
