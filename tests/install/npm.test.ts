import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json'
import { expectWorking, inProject, PATIENT, ROOT, stranger, tarball } from './support'

test('installed from its tarball, it recolours a photo and opens the studio', PATIENT, async (context) => {
  const user = await stranger()
  await expectWorking(context, user, await inProject(user, await tarball(user)))
})

test('the dependencies are exactly the packages that the build loads', () => {
  const programs = readdirSync(join(ROOT, 'dist')).filter((name) => name.endsWith('.cjs'))
  const code = programs.map((name) => readFileSync(join(ROOT, 'dist', name), 'utf8')).join('\n')
  const calls = code.matchAll(
    /(?:\brequire|createRequire\)?\(.*\))(?:\.resolve)?\("((?:@[\w.-]+\/)?\w[\w.:-]*)[^"]*"\)/g,
  )
  // Electron is loaded only by a child.
  const loaded = new Set(['electron', ...calls.map(([, name]) => name).filter((name) => !isBuiltin(name))])
  expect([...loaded].sort()).toEqual(Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).sort())
})

test.each(['package-lock.json', 'packaging/package-lock.json'])('%s names no registry but npm’s own', (name) => {
  expect(readFileSync(join(ROOT, name), 'utf8')).not.toMatch(/"resolved": "(?!https:\/\/registry\.npmjs\.org\/)/)
})
