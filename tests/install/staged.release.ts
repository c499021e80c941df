import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { load, meanDifference } from '../support/images'
import { expectWorking, isWindows, PATIENT, ROOT, stranger } from './support'

/** What `npm run stage` made, or the same folder inside a packed app. */
const RESOURCES = resolve(ROOT, process.env.IMPASTO_TEST_RESOURCES ?? 'out/resources')
const at = (...names) => join(RESOURCES, 'engine', ...names)
const program = (name) => at(isWindows ? `${name}.exe` : name)

test('the staged engine does each kind of work with no Node or ffmpeg on the PATH', PATIENT, async (context) => {
  expect(existsSync(at()), 'Run `npm run stage` first').toBe(true)
  const user = await stranger()
  Object.assign(user.env, { [user.path]: user.at('nothing'), FFMPEG_BIN: '' })
  const command = at('bin', isWindows ? 'impasto.cmd' : 'impasto')
  const impasto = (line) => user.run(`"${command}" ${line} --device cpu-float32`)
  const ffmpeg = (line) => user.run(`"${program('node_modules/ffmpeg-static/ffmpeg')}" -v error ${line}`)
  const change = async (name) =>
    meanDifference((await load(user.at(name))).data, (await load(user.at('noon.png'))).data)

  await impasto('paint noon.png --style oils.png --quality draft -o painted.png')
  expect(await change('painted.png')).toBeGreaterThan(0.03)

  await impasto(`relief "${at('resources/samples/scallop.glb')}" --size 128 -o shell.stl`)
  const triangles = readFileSync(user.at('shell.stl')).readUInt32LE(80)
  expect(triangles).toBeGreaterThan(1000)
  expect(statSync(user.at('shell.stl')).size).toBe(84 + 50 * triangles)

  await ffmpeg('-loop 1 -i noon.png -frames:v 6 -pix_fmt yuv420p clip.mp4')
  await impasto('video clip.mp4 --look starry-night -o painted.mp4')
  await ffmpeg('-i painted.mp4 frame-%d.png')
  expect(readdirSync(user.at()).filter((name) => name.startsWith('frame-'))).toHaveLength(6)
  expect(await change('frame-6.png')).toBeGreaterThan(0.03)

  await expectWorking(context, user, { command, studio: [program('node'), at('bin/impasto.cjs')] })
})

test("it holds one system's runtime, and the notices of all that it holds", () => {
  const runtimes = at('node_modules/onnxruntime-node/bin/napi-v6')
  expect(readdirSync(runtimes)).toEqual([process.platform])
  expect(readdirSync(join(runtimes, process.platform))).toEqual([process.arch])

  const notices = readFileSync(join(RESOURCES, 'THIRD-PARTY-NOTICES.txt'), 'utf8')
  const packages = readdirSync(at('node_modules')).filter((name) => !name.startsWith('.'))
  const others = [
    '## @vue/runtime-core',
    '## three',
    'SIL OPEN FONT',
    'libvips',
    'GNU GENERAL PUBLIC LICENSE',
    'Node.js',
    'DINOv2',
  ]
  expect([...packages.map((name) => `=\n${name}`), ...others].filter((words) => !notices.includes(words))).toEqual([])
})
