/** How the studio answers, with a 24 megapixel photo in a 1920 x 1080 window that is drawn without a GPU. */
import { join } from 'node:path'
import { writeMesh } from '../src/engine/media/mesh-files'
import { modelsFolder } from '../src/engine/nn/model-store'
import { Artist, descendantsOf, launchBrowser, serveStudio, type Place, type Served } from './driver'
import { variantsOf, type Inputs } from './inputs'
import { installProbes, longestFrame, pieceTimes, responseTime, sliderRate, strokeTimes } from './probes'
import { ball } from './relief-inputs'

type Note = (name: string, value: number, unit: string, budget: { most: number } | { least: number }) => void

const ZIGZAG: Place[] = [
  [0.1, 0.1],
  [0.9, 0.2],
  [0.1, 0.3],
  [0.9, 0.35],
]
/** How long a user takes to look at a result. */
const PAUSE = 3000

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1]

async function timeStroke(artist: Artist, name: string, note: Note): Promise<void> {
  const times = await strokeTimes(artist.page, () => artist.drag('Photo', ZIGZAG, { steps: 40 }))
  note(`${name}, 95th percentile`, times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)], 'ms', { most: 16 })
}

async function session(artist: Artist, served: Served, inputs: Inputs, note: Note): Promise<void> {
  const { page } = artist
  const rest = (): Promise<void> => artist.reaches('final').then(() => page.waitForTimeout(PAUSE))
  await artist.add('photos', await inputs.photo(6000))
  await rest()
  const timeDrafts = async (name: string, change: (step: number) => Promise<void>): Promise<void> => {
    const times: number[] = []
    for (let step = 0; step < 5; step++) {
      times.push(await responseTime(page, () => change(step)))
      await rest()
    }
    note(`Recolour draft, ${name}, median (slowest ${Math.max(...times).toFixed(0)})`, median(times), 'ms', {
      most: 300,
    })
  }
  const references = await variantsOf(inputs.reference, inputs.folder, 5)
  await timeDrafts('from a reference file', (step) => artist.add('references', references[step]))
  await timeDrafts('back to one on the shelf', (step) => artist.button(`variant-${step}`).click())
  for (const slider of ['Opacity', 'Strength'])
    note(`${slider} slider`, await sliderRate(page, slider), 'frames/s', { least: 30 })
  await rest()

  await page.keyboard.press('e')
  await timeStroke(artist, 'Stroke on a layer mask', note)
  await page.keyboard.press('w')
  await timeStroke(artist, 'Edge-aware stroke', note)
  await page.keyboard.press('Control+d')
  await artist.button('Match a region').click()
  await page.keyboard.press('b')
  await rest()
  await timeStroke(artist, 'Stroke on a region', note)
  await rest()
  await timeDrafts('from a region stroke', (step) =>
    artist.drag(
      'Reference',
      ZIGZAG.map(([x, y]) => [x, y + step / 7]),
    ),
  )
  await artist.button('Done').click()
  await rest()

  await artist.button('Export').click()
  await artist.button('Export…').click()
  await artist.choose(join(inputs.folder, 'export.jpg'))
  const start = performance.now()
  await page.locator('.job[data-state=done]').waitFor()
  note('Export as JPEG, with a region', performance.now() - start, 'ms', { most: 6000 })

  await artist.button('Paint').click()
  await page.waitForTimeout(PAUSE)
  note("A painting's first preview", await responseTime(page, () => artist.add('references', inputs.art)), 'ms', {
    most: 1000,
  })
  await artist.reaches('draft')
  note('Opacity slider, during a painting', await sliderRate(page, 'Opacity'), 'frames/s', { least: 30 })
  await page.keyboard.press('e')
  await timeStroke(artist, 'Stroke during a painting', note)
  note('Longest frame in 20 s of painting', await longestFrame(page, 20), 'ms', { most: 200 })
  const megabytes = descendantsOf(served.process.pid).reduce((sum, each) => sum + each.megabytes, 0)
  note("The engine's memory by then", megabytes, 'MB', { most: 3000 })
}

/** Clicks with the selecting tool, then steps of a pin's drag, each timed until the picture has changed. */
async function shapingSession(artist: Artist, inputs: Inputs, note: Note): Promise<void> {
  const { page } = artist
  const rest = (): Promise<void> => artist.reaches('final').then(() => page.waitForTimeout(PAUSE))
  const time = async (
    name: string,
    most: number,
    change: (step: number) => Promise<void>,
    pause: () => Promise<void>,
  ): Promise<void> => {
    const times: number[] = []
    for (let step = 0; step < 7; step++) {
      await pause()
      times.push(await responseTime(page, () => change(step)))
    }
    note(`${name}, median (slowest ${Math.max(...times).toFixed(0)})`, median(times), 'ms', { most })
  }
  await artist.button('Delete layer').click()
  await artist.button('Select').click()
  await page.getByText('Click an object').waitFor()
  const click = (step: number): Promise<void> => artist.drag('Photo', [[0.2 + step / 10, 0.8]])
  await time('A click that selects', 100, click, () => page.keyboard.press('Control+d').then(rest))

  await artist.button('Delete layer').click()
  await artist.button('New warp layer').click()
  await artist.button('variant-0').click()
  await artist.button('Pins').click()
  await rest()
  await artist.drag('Exemplar', [[0.5, 0.5]], { release: false })
  const places = await artist.locate(
    'Exemplar',
    Array.from({ length: 7 }, (_, step): Place => [0.52 + step / 50, 0.48 - step / 50]),
  )
  await time(
    'A dragged pin',
    200,
    (step) => page.mouse.move(...places[step]),
    () => page.waitForTimeout(500),
  )
  await page.mouse.up()
}

/** Each change is a step of a slider, timed until the piece has been drawn again. */
async function reliefSession(artist: Artist, folder: string, note: Note): Promise<void> {
  const { page } = artist
  await artist.menu('File', 'Close project')
  await artist.button('Don’t save').click()
  await artist.button(/^Relief Carve/).click()
  const time = async (name: string, change: (step: number) => Promise<void>): Promise<void> => {
    await artist.reaches('final').then(() => page.waitForTimeout(PAUSE))
    const times = await pieceTimes(page, 15, change)
    note(`Relief, ${name}, median`, median(times), 'ms', { most: 150 })
  }
  const slide = (name: string, words = name.toLowerCase()): Promise<void> =>
    time(words, (step) =>
      page.getByRole('slider', { name, exact: true }).evaluate(
        (slider: HTMLInputElement, by) => {
          slider.valueAsNumber += by
          slider.dispatchEvent(new Event('input'))
          if (by === 2) slider.dispatchEvent(new Event('change'))
        },
        step === 14 ? 2 : 1,
      ),
    )
  for (const name of ['Scale', 'Flatness', 'Detail size', 'Rim']) await slide(name)
  const places = await artist.locate(
    'Target',
    Array.from({ length: 15 }, (_, step): Place => [0.15 + step / 20, 0.3]),
  )
  await time('a stroke', async (step) => {
    await page.mouse.move(...places[step])
    if (step === 0) await page.mouse.down()
  })
  await page.mouse.up()
  const mesh = join(folder, 'ball.glb')
  await writeMesh(mesh, ball(100_000))
  await artist.button('Choose target').click()
  await artist.choose(mesh)
  await artist.button('Ball').waitFor()
  await slide('Turn', 'turning 100,000 triangles')
}

/** Prints a table. Returns whether every figure was within its budget. */
export async function timeStudio(inputs: Inputs, device: string): Promise<boolean> {
  console.log(`\n| Studio on ${device} | Measured | Budget |\n| --- | --- | --- |`)
  let allWithin = true
  const note: Note = (name, value, unit, budget) => {
    const [within, limit] =
      'most' in budget ? [value <= budget.most, budget.most] : [value >= budget.least, budget.least]
    console.log(`| ${name} | ${value.toFixed(0)} ${unit} | ${within ? 'within' : 'MISSES'} ${limit} ${unit} |`)
    allWithin &&= within
  }
  const folders = {
    IMPASTO_DATA: join(inputs.folder, 'data'),
    IMPASTO_CACHE: join(inputs.folder, 'cache'),
    IMPASTO_MODELS: modelsFolder(),
  }
  const [served, browser] = await Promise.all([serveStudio(folders, ['--device', device]), launchBrowser()])
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } })
    await installProbes(page)
    await page.goto(served.address)
    await session(new Artist(page), served, inputs, note)
    await shapingSession(new Artist(page), inputs, note)
    await reliefSession(new Artist(page), inputs.folder, note)
  } finally {
    await Promise.all([browser.close(), served.stop()])
  }
  return allWithin
}
