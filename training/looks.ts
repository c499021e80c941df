/**
 * Learns the looks that come with Impasto, from public-domain paintings and CC0 photos.
 *
 *     npx tsx training/looks.ts SAMPLES [ID...] [--quality LEVEL]
 *
 * SAMPLES is a folder with the files named below. docs/looks.md says where they come from.
 */
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { Terminal } from '../src/cli/terminal'
import { Runtime } from '../src/engine/nn/runtime'
import { learnFiles } from '../src/engine/service/learn-job'
import { LEARN } from '../src/shared/looks'
import { settingsFrom } from '../src/shared/parameters'

const PHOTOS = ['photo-beach-city.jpg', 'photo-bridge.jpg', 'photo-cat.png', 'photo-coffee.png']

const LOOKS = {
  'starry-night': {
    name: 'Starry Night',
    credit: 'After Vincent van Gogh, The Starry Night, 1889. Public domain.',
    style: 'painting-van-gogh-starry-night.jpg',
  },
  calanque: {
    name: 'Calanque',
    credit: 'After Paul Signac, La Calanque. Public domain.',
    style: 'painting-signac-la-calanque.jpg',
  },
  etching: {
    name: 'Etching',
    credit: 'After Giovanni Battista Piranesi, an etching of a prison. Public domain.',
    style: 'painting-piranesi-prison.jpg',
  },
  sunset: {
    name: 'Sunset',
    credit: 'After a photograph of a city beach at sunset, Pexels 634010. CC0.',
    style: 'photo-beach-city.jpg',
    photo: true,
  },
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { quality: { type: 'string' } } })
const [samples, ...ids] = positionals
if (!samples) throw new Error('Name the folder of samples.')

for (const [id, look] of Object.entries(LOOKS).filter(([id]) => ids.length === 0 || ids.includes(id))) {
  const terminal = new Terminal()
  const runtime = new Runtime()
  const request = {
    ...look,
    ...settingsFrom(LEARN, { ...look, ...values, seed: 0 }),
    photos: PHOTOS.filter((name) => name !== look.style).map((name) => join(samples, name)),
    style: join(samples, look.style),
    output: fileURLToPath(new URL(`../resources/looks/${id}.look`, import.meta.url)),
    force: true,
  }
  terminal.say(`Wrote ${(await learnFiles(request, runtime, terminal)).output}`)
  await runtime.release()
}
