import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

test('every file that the page on the papers names is there', () => {
  const paths = Array.from(readFileSync('docs/papers.md', 'utf8').matchAll(/`([\w/-]+\.ts)`/g), ([, path]) => path)
  expect(paths.length).toBeGreaterThan(50)
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`src/engine/${path}`))).toEqual([])
})
