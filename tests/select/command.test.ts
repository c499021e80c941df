import { copyFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { largestDifference, load, meanColour, save } from '../support/images'

test('automatic regions give sky to sky and land to land, whichever is the brighter', async () => {
  const [path, size] = [temporaryFolder(), { width: 360, height: 240 }]
  const snowy = landscape(size, { ...DUSK, horizon: [0.3, 0.1, 0.3], land: [0.8, 0.8, 0.7] }, 2)
  await save(path('photo.png'), landscape(size, NOON, 1).image)
  await save(path('style.png'), snowy.image)
  const run = (more) =>
    impasto(`recolour photo.png --style style.png -o out.png --auto-regions ${more}`.split(' '), { cwd: path() })

  expect(await run('--mask photo.png --style-mask style.png')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not both'),
  })
  expect((await run('--quality draft')).code).toBe(0)
  const result = await load(path('out.png'))
  for (const within of [(_, y) => y < 70, (_, y) => y > 170])
    expect(largestDifference(meanColour(result, within), meanColour(snowy.image, within))).toBeLessThan(0.08)
})

test("a relief's automatic mask leaves a part of the target as it was, and lays detail on the rest", async () => {
  const path = temporaryFolder()
  for (const name of ['scallop.glb', 'scales.png']) copyFileSync(`resources/samples/${name}`, path(name))
  const normalsWith = async (more) => {
    const line = `relief scallop.glb --size 200 -o h.png --normals n.png --force ${more}`
    expect((await impasto(line.trim().split(' '), { cwd: path() })).code).toBe(0)
    return (await load(path('n.png'))).data
  }
  const bare = await normalsWith('')
  const changed = (normals) => normals.filter((value, at) => Math.abs(value - bare[at]) > 0.01).length
  const share =
    changed(await normalsWith('--detail scales.png --auto-masks')) / changed(await normalsWith('--detail scales.png'))
  expect(share).toBeGreaterThan(0.3)
  expect(share).toBeLessThan(0.9)
})
