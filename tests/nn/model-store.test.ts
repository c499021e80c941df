import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { loadParts, modelState } from '../../src/engine/nn/model-store'
import { temporaryFolder } from '../support/folder'
import { noise } from '../support/images'

const file = Buffer.from(noise(75_000).buffer)
const part = (start, end) => ({
  start,
  end,
  sha256: createHash('sha256').update(file.subarray(start, end)).digest('hex'),
})
const parts = [part(0, 100), part(100, 200_000), part(200_000, 250_000)]
const model = {
  name: 'tiny',
  title: 'Tiny',
  licence: 'MIT',
  repository: 'a/b',
  revision: 'r',
  file: 'model.safetensors',
  parts,
}
const holds = (bytes, index) => bytes.equals(file.subarray(parts[index].start, parts[index].end))

let path
beforeEach(() => {
  path = temporaryFolder()
  vi.stubEnv('IMPASTO_MODELS', path())
})

/** A hub on loopback. Returns the ranges asked of it. */
async function hub(answer = (response, bytes) => response.writeHead(206).end(bytes)) {
  const ranges = []
  const server = createServer((request, response) => {
    if (request.url !== '/a/b/resolve/r/model.safetensors') return response.writeHead(404).end()
    const [start, end] = request.headers.range.match(/\d+/g).map(Number)
    answer(response, file.subarray(start, end + 1), ranges.push([start, end + 1]))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`)
  return ranges
}
const unavailable = (response) => response.writeHead(503).end()

test('fetches only the bytes needed, once, with progress', async () => {
  const [ranges, done] = [await hub(), []]
  expect(holds((await loadParts(model, [parts[2]], { progress: (progress) => done.push(progress.done) }))[0], 2)).toBe(
    true,
  )
  await loadParts(model, [parts[2]])
  expect(ranges).toEqual([[200_000, 250_000]])
  expect(done.at(-1)).toBe(1)
  expect(await modelState(model)).toMatchObject({ bytes: 250_000, verifiedBytes: 50_000 })
})

test('a later run resumes a download that broke off', async () => {
  await hub((response, bytes, request) =>
    request === 1 ? response.writeHead(206).end(bytes.subarray(0, 5000)) : unavailable(response),
  )
  await expect(loadParts(model, [parts[1]])).rejects.toThrow('503')
  const ranges = await hub()
  expect(holds((await loadParts(model, [parts[1]]))[0], 1)).toBe(true)
  expect(ranges).toEqual([[5100, 200_000]])
})

test('wrong bytes are refused and not kept', async () => {
  await hub((response, bytes) => response.writeHead(206).end(Buffer.alloc(bytes.length)))
  await expect(loadParts(model, [parts[0]])).rejects.toThrow('wrong checksum')
  expect(readdirSync(path('tiny'))).toEqual([])
})

test('a damaged part is fetched again', async () => {
  await hub()
  await loadParts(model, [parts[0]])
  writeFileSync(path('tiny', readdirSync(path('tiny'))[0]), 'damaged')
  expect(holds((await loadParts(model, [parts[0]]))[0], 0)).toBe(true)
})

test('offline, a damaged part is called so', async () => {
  await hub()
  await loadParts(model, [parts[0]])
  writeFileSync(path('tiny', readdirSync(path('tiny'))[0]), file.subarray(1, 101))
  await hub(unavailable)
  await expect(loadParts(model, [parts[0]])).rejects.toThrow(/Tiny is damaged on this computer.*\nTo work offline/)
})

test('a folder that takes nothing does not stop the work', async () => {
  const [note] = [vi.fn(), await hub()]
  writeFileSync(path('tiny'), '')
  expect((await loadParts(model, parts, { note })).map(holds)).toEqual([true, true, true])
  expect(note).toHaveBeenCalledWith(expect.stringContaining('Tiny cannot be kept in'))
})

test('downloads at the same time do no harm', async () => {
  await hub((response, bytes, request) => {
    response.writeHead(206).write(bytes.subarray(0, 40))
    setTimeout(() => response.end(bytes.subarray(40)), 15 * (request % 3))
  })
  for (const loaded of await Promise.all([1, 2, 3].map(() => loadParts(model, parts))))
    expect(loaded.map(holds)).toEqual([true, true, true])
  expect(readdirSync(path('tiny'))).toHaveLength(3)
})

test('a mirror that ignores ranges still works', async () => {
  await hub((response) => response.end(file))
  expect((await loadParts(model, parts)).map(holds)).toEqual([true, true, true])
})

test('offline, the message says what to fetch and where to put it, and doing so works', async () => {
  await hub(unavailable)
  const { message } = await loadParts(model, parts).catch((error) => error)
  expect(message).toContain('/a/b/resolve/r/model.safetensors')
  writeFileSync(message.split('save it as ')[1], file)
  expect((await loadParts(model, parts)).map(holds)).toEqual([true, true, true])
})

test("another model in the user's folder is named", async () => {
  await hub(unavailable)
  mkdirSync(path('tiny'))
  writeFileSync(path('tiny', 'model.safetensors'), 'something else')
  await expect(loadParts(model, parts)).rejects.toThrow(/model.safetensors is damaged or is another model/)
})
