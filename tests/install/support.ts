import { exec, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished } from 'vitest'
import { Artist } from '../../bench/driver'
import { load, meanColour, meanDifference } from '../support/images'
import { computer, newPage, see } from '../support/studio'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const isWindows = process.platform === 'win32'
/** Installing waits on the registry. */
export const PATIENT = { timeout: 900_000 }

/** What this checkout, its npm or a CI service may have set, and a user's shell has not. */
const NOT_A_USERS = /^(npm_(?!config_(registry|cache|cafile|userconfig)$)|ONNXRUNTIME_|ORT_|CI$|GITHUB_|NODE_|VITEST)/i

/** A computer that has nothing of Impasto's but its models. */
export async function stranger() {
  const { at, env: own } = await computer()
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_A_USERS.test(name))),
    ...own,
    XDG_CACHE_HOME: at('.others'),
    BROWSER: 'none',
  }
  const path = Object.keys(env).find((name) => /^path$/i.test(name))
  env[path] = env[path].replace(isWindows ? /[^;]*node_modules[^;]*;/g : /[^:]*node_modules[^:]*:/g, '')
  const run = async (line, cwd = at()) => (await promisify(exec)(line, { cwd, env })).stdout.trim()
  return { at, env, path, run }
}

/** Of the build that is there, which other tests are using. */
export async function tarball({ at, run }) {
  return at(await run(`npm pack --silent --ignore-scripts --pack-destination "${at()}"`, ROOT))
}

/** A repository of the working tree as it is now. */
export async function gitUrl({ at, run }) {
  await run('git init --quiet --bare impasto.git')
  const git = `git --git-dir="${at('impasto.git')}" --work-tree=. -c user.name=Test -c user.email=test@example.invalid`
  await run(`${git} add --all`, ROOT)
  await run(`${git} commit --quiet --no-verify --no-gpg-sign --message=Test`, ROOT)
  return `git+${pathToFileURL(at('impasto.git'))}`
}

/** These two return the command, and the package's own script. */
export async function inProject({ at, run }, source) {
  mkdirSync(at('project'))
  writeFileSync(at('project', 'package.json'), '{}')
  await run(`npm install "${source}"`, at('project'))
  const modules = at('project', 'node_modules')
  return {
    command: join(modules, '.bin/impasto'),
    studio: [process.execPath, join(modules, 'impasto/bin/impasto.cjs')],
  }
}

export async function globally({ at, run }, source) {
  await run(`npm install --global --prefix "${at('global')}" "${source}"`)
  const [bin, lib] = isWindows ? ['', ''] : ['bin', 'lib']
  return {
    command: at('global', bin, 'impasto'),
    studio: [process.execPath, at('global', lib, 'node_modules/impasto/bin/impasto.cjs')],
  }
}

/** `studio` starts the command without a shell, which on Windows would outlive being stopped. */
export async function expectWorking(context, { at, env, run }, { command, studio: [node, script] }) {
  await run(`"${command}" recolour noon.png --style dusk.png --device cpu-int7 -o evening.png`)
  const [noon, dusk, evening] = await Promise.all(
    ['noon', 'dusk', 'evening'].map(async (name) => meanColour(await load(at(`${name}.png`)))),
  )
  expect(meanDifference(evening, dusk)).toBeLessThan(meanDifference(noon, dusk) / 3)
  // ONNX Runtime's telemetry would keep its identifier here.
  expect(existsSync(at('.others')) ? readdirSync(at('.others')) : []).not.toContain('Microsoft')

  const served = spawn(node, [script, 'studio', '--browser', '--device', 'cpu-int7'], {
    cwd: at(),
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(async () => served.kill('SIGINT') && (await once(served, 'exit')))
  const [[address], page] = await Promise.all([once(createInterface(served.stdout), 'line'), newPage(context)])
  const [artist, faults] = [new Artist(page), []]
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()))
  await page.goto(address)
  await page.getByRole('button', { name: /^Recolour Lend/ }).click()
  await page.getByRole('radio', { name: 'Draft' }).check()
  await artist.reaches('final')
  await page.getByText('Looks', { exact: true }).click()
  await see(artist.button('Sunset')).toBeVisible()
  expect(faults).toEqual([])
}
