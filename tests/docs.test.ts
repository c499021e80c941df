import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const read = (path) => readFileSync(path, 'utf8')

const anchorsIn = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every link between the pages leads somewhere', () => {
  const links = globSync(['*.md', '{docs,resources}/**/*.md']).flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  )
  expect(links.length).toBeGreaterThan(100)
  expect(
    links.filter(({ target, anchor }) => !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))),
  ).toEqual([])
})

test('every file that the page on the papers names is there', () => {
  const paths = Array.from(read('docs/papers.md').matchAll(/`([\w/-]+\.ts)`/g), ([, path]) => path)
  expect(paths.length).toBeGreaterThan(50)
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`src/engine/${path}`))).toEqual([])
})
