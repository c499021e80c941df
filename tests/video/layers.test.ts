import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { DUSK, strokes } from '../../bench/scenes'
import { createCoverage } from '../../src/engine/imaging/coverage'
import { crop } from '../../src/engine/imaging/image'
import { Runtime } from '../../src/engine/nn/runtime'
import { Assets } from '../../src/engine/service/project/assets'
import { saveProject } from '../../src/engine/service/project/archive'
import { planRender } from '../../src/engine/service/video/plan'
import { runUnit } from '../../src/engine/service/video/unit'
import { newLayer } from '../../src/shared/layers'
import { settingsFrom } from '../../src/shared/parameters'
import { VIDEO } from '../../src/shared/video'
import { temporaryFolder } from '../support/folder'
import { load, meanDifference, save } from '../support/images'
import { FRAME, pan } from './support'

test('a masked paint layer paints keys, and what it hides stays a photograph as it moves', async () => {
  const [at, frames, [still, art, mask]] = [temporaryFolder(), pan(9), [0, 1, 2].map(() => randomUUID())]
  const assets = new Assets(at('assets'))
  const paths = await Promise.all(frames.map((frame, index) => save(at('in', `${index}.png`), frame)))
  const oils = await save(at('art.png'), strokes({ width: 200, height: 150 }, Object.values(DUSK), 1))
  const coverage = createCoverage(FRAME)
  await assets.keepMask(mask, { ...coverage, samples: coverage.samples.map((_, pixel) => (pixel % 96 < 56 ? 0 : 255)) })
  const sources = { [still]: await assets.link(paths[0]), [art]: await assets.link(oils) }
  const photos = [{ id: still, source: still, layers: [{ ...newLayer(art, 'paint', art), mask }] }]
  await saveProject(at('layers.impasto'), { sources, photos, references: [], withSources: true }, assets)

  const request = {
    clip: at('in'),
    output: at('out/'),
    layers: { path: at('layers.impasto'), frame: 0 },
    stabilize: true,
  }
  const plan = await planRender({ ...settingsFrom(VIDEO, { quality: 'draft' }), ...request }, {})
  const [units, runtime] = [plan.stages(1).flat(), new Runtime()]
  expect(units.map(({ kind }) => kind)).toEqual(['masks', 'keys', 'frames'])
  for (const unit of units) await runUnit({ ...plan.render, folder: at() }, unit, runtime)

  const result = await load(at('frames-0-9', '000006.png'))
  const changeAt = (left, width) =>
    meanDifference(...[result, frames[6]].map((image) => crop(image, { ...FRAME, left, top: 0, width }).data))
  expect(changeAt(0, 36)).toBeLessThan(0.02)
  expect(changeAt(48, 6)).toBeGreaterThan(0.1)
})
