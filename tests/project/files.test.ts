import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { openProject, saveProject } from '../../src/engine/service/project/archive'
import { Assets } from '../../src/engine/service/project/assets'
import { FORMAT_VERSION } from '../../src/engine/service/project/versions'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { load, psnr } from '../support/images'
import { sketchbook } from '../support/projects'

const fixture = (name) => fileURLToPath(new URL(`../fixtures/projects/${name}`, import.meta.url))

test.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))(
  'a project of version %i opens whole and looks as it did',
  async (version) => {
    const at = temporaryFolder()
    const { project, missing } = await openProject(fixture(`version-${version}.impasto`), new Assets(at('assets')))
    expect(missing).toEqual([])
    expect(project).toMatchObject(JSON.parse(readFileSync(fixture(`version-${version}.json`), 'utf8')))
    const { code } = await impasto([
      'render',
      fixture(`version-${version}.impasto`),
      '--photo',
      1,
      '-o',
      at('out.png'),
      '--device',
      'cpu-int7',
    ])
    expect(code).toBe(0)
    expect(psnr(await load(at('out.png')), await load(fixture(`version-${version}.png`)))).toBeGreaterThan(35)
    expect(
      (await impasto(['render', fixture(`version-${version}.impasto`), '--relief', '-o', at('relief.png')])).code,
    ).toBe(0)
    expect(psnr(await load(at('relief.png')), await load(fixture(`version-${version}-relief.png`)))).toBeGreaterThan(35)
  },
)

test('links are relative, so a folder can be moved; packed sources need no folder', async () => {
  const { at, project, workshop, addLayer, mask } = await sketchbook()
  addLayer('recolour', { mask: await mask((x) => x) })
  await saveProject(at('work.impasto'), project, workshop.assets)
  await saveProject(at('packed.impasto'), { ...project, withSources: true }, workshop.assets)
  expect(readFileSync(at('work.impasto'), 'latin1')).not.toContain(at())

  const moved = temporaryFolder()
  cpSync(at(), moved(), { recursive: true })
  const opened = await openProject(moved('work.impasto'), new Assets(moved('other')))
  expect(opened).toMatchObject({ missing: [], project: { photos: project.photos } })
  expect(Object.values(opened.project.sources).map(({ path }) => path)).toEqual([moved('noon.png'), moved('dusk.png')])

  cpSync(at('dusk.png'), at('noon.png'))
  const changed = await impasto(['render', at('work.impasto'), '-o', at('out.png')])
  expect(changed).toMatchObject({ code: 2, stderr: expect.stringContaining('noon.png is missing or has changed') })
  expect(existsSync(at('out.png'))).toBe(false)
  expect((await impasto(['render', at('packed.impasto'), '-o', at('out.png')])).code).toBe(0)
})

test('a file with any byte changed or cut off opens as it was saved, or is called damaged', async () => {
  const { at, project, workshop, addLayer, mask } = await sketchbook()
  addLayer('recolour', { mask: await mask((x) => x) })
  await saveProject(at('work.impasto'), project, workshop.assets)
  const sound = readFileSync(at('work.impasto'))
  await fc.assert(
    fc.asyncProperty(fc.nat(sound.length - 1), fc.boolean(), async (place, cut) => {
      const bytes = cut ? sound.subarray(0, place) : sound.map((value, index) => (index === place ? value ^ 5 : value))
      writeFileSync(at('bad.impasto'), bytes)
      await openProject(at('bad.impasto'), workshop.assets).then(
        (opened) => expect(opened.project).toEqual(project),
        (error) =>
          expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(/is damaged|is empty/) }),
      )
      expect(readFileSync(at('bad.impasto')).equals(bytes)).toBe(true)
    }),
  )
})

test('a newer project is refused by name', async () => {
  const at = temporaryFolder()
  const zip = new ZipWriter(new Uint8ArrayWriter())
  await zip.add(
    'project.json',
    new TextReader(JSON.stringify({ format: 'impasto', version: FORMAT_VERSION + 1, unheardOf: [] })),
  )
  writeFileSync(at('new.impasto'), await zip.close())
  const { code, stderr } = await impasto(['render', at('new.impasto'), '-o', at('out.png')])
  expect([code, stderr]).toEqual([2, expect.stringContaining('saved by a newer Impasto')])
})

test('a save that fails leaves the last one as it was', async () => {
  const { at, project, workshop } = await sketchbook()
  await saveProject(at('work.impasto'), project, workshop.assets)
  const before = readFileSync(at('work.impasto'))
  rmSync(at('dusk.png'))
  await expect(saveProject(at('work.impasto'), { ...project, withSources: true }, workshop.assets)).rejects.toThrow(
    'dusk.png',
  )
  await expect(saveProject(at('noon.png'), project, workshop.assets)).rejects.toThrow('is also an input')
  expect(readFileSync(at('work.impasto'))).toEqual(before)
})

test('render writes a shoot to a folder, and never over a source', async () => {
  const { at, project, workshop, addLayer } = await sketchbook()
  addLayer('recolour')
  project.photos.push({ ...project.photos[0], id: crypto.randomUUID(), layers: [] })
  await saveProject(at('work.impasto'), project, workshop.assets)
  mkdirSync(at('out'))
  expect((await impasto(['render', at('work.impasto'), '-o', at('out'), '--size', 60])).code).toBe(0)
  expect(readdirSync(at('out')).sort()).toEqual(['noon 2.png', 'noon.png'])
  expect(await load(at('out', 'noon.png'))).toMatchObject({ width: 60, height: 40 })
  const { code, stderr } = await impasto(['render', at('work.impasto'), '--photo', 1, '-o', at('dusk.png'), '--force'])
  expect([code, stderr]).toEqual([2, expect.stringContaining('is also an input')])
})
