import { ESLint } from 'eslint'
import typescript from 'typescript-eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked })

test.each([
  ['src/engine/nn/a.ts', '../media/picture', false],
  ['src/engine/style/a.ts', '../recolour/grade', false],
  ['src/engine/service/a.ts', 'electron', false],
  ['src/shared/a.ts', 'node:fs', false],
  ['src/cli/a.ts', '../engine/imaging/image', false],
  ['src/renderer/photo/a.ts', '../../engine/media/picture', false],
  ['src/renderer/photo/a.ts', '../../engine/imaging/compositing', true],
  ['src/main/a.ts', '../engine/nn/runtime', false],
  ['src/engine/recolour/a.ts', '../nn/graph', true],
])('%s importing %s is allowed: %s', async (filePath, target, allowed) => {
  const [{ messages }] = await eslint.lintText(`import '${target}'\n`, { filePath })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['no-restricted-imports'])
})
