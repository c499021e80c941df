/** Stopwatches that run inside the studio's page. Each reads the time after a frame has been drawn. */
import type { Page } from '@playwright/test'

declare global {
  /** Resolves with the time at which the next frame's work is over. */
  function afterFrame(): Promise<number>
  var samples: number[]
}

/** As text, since the loader would otherwise add helpers to these functions that the page does not have. */
export const installProbes = (page: Page): Promise<unknown> =>
  page.addInitScript(`
    globalThis.__name = (target) => target
    globalThis.afterFrame = () => new Promise((resolve) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => resolve(performance.now())
      port2.postMessage(0)
    }))`)

/** For each movement of the pointer during `stroke`, the milliseconds from its arrival until its frame is drawn. */
export async function strokeTimes(page: Page, stroke: () => Promise<void>): Promise<number[]> {
  await page.evaluate(() => {
    const times: number[] = (globalThis.samples = [])
    const time = ({ buttons }: PointerEvent): void => {
      const start = performance.now()
      if (buttons) void afterFrame().then((end) => times.push(end - start))
    }
    addEventListener('pointermove', time, { capture: true })
  })
  await stroke()
  return page.evaluate(() => samples)
}

/** Frames a second while a slider moves in every frame. */
export function sliderRate(page: Page, name: string): Promise<number> {
  return page.getByRole('slider', { name }).evaluate(async (slider: HTMLInputElement) => {
    const [start, frames] = [await afterFrame(), 90]
    for (let frame = 0; frame < frames; frame++) {
      await new Promise(requestAnimationFrame)
      slider.value = String(frame === frames - 1 ? 90 : 20 + ((7 * frame) % 60))
      slider.dispatchEvent(new Event('input'))
    }
    const rate = (1000 * frames) / ((await afterFrame()) - start)
    slider.dispatchEvent(new Event('change'))
    return rate
  })
}

/** Milliseconds from the last key, button or movement of `action` until the photo's canvas shows other pixels. */
export async function responseTime(page: Page, action: () => Promise<void>): Promise<number> {
  await page.evaluate(() => {
    const [times, canvas] = [
      (globalThis.samples = [] as number[]),
      document.querySelector('.plates canvas') as HTMLCanvasElement,
    ]
    const context = canvas.getContext('2d') as CanvasRenderingContext2D
    const put = CanvasRenderingContext2D.prototype.putImageData.bind(context)
    const before = context.getImageData(0, canvas.height >> 2, canvas.width, 1).data
    let start = 0
    for (const type of ['pointerup', 'pointermove', 'keydown'])
      addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true })
    context.putImageData = (pixels: ImageData, ...place: number[]) => {
      put(pixels, ...(place as [number, number, number, number, number, number]))
      const row = pixels.data.subarray(before.length * (canvas.height >> 2))
      if (before.some((value, at) => value !== row[at])) void afterFrame().then((end) => times.push(end - start))
    }
  })
  await action()
  await page.waitForFunction(() => samples.length > 0, undefined, { polling: 200 })
  return page.evaluate(() => samples[0])
}

/** The longest wait for a frame, in milliseconds. */
export function longestFrame(page: Page, seconds: number): Promise<number> {
  return page.evaluate(async (milliseconds) => {
    let [longest, last] = [0, await afterFrame()]
    for (const end = last + milliseconds; last < end;) {
      const now = await afterFrame()
      ;[longest, last] = [Math.max(longest, now - last), now]
    }
    return longest
  }, 1000 * seconds)
}

/** For each change, the milliseconds until a new height field has been drawn, to its last pixel. */
export async function pieceTimes(
  page: Page,
  count: number,
  change: (step: number) => Promise<void>,
): Promise<number[]> {
  await page.evaluate(() => {
    const times: number[] = (globalThis.samples = [])
    const gl = (document.querySelector('.piece canvas') as HTMLCanvasElement).getContext(
      'webgl2',
    ) as WebGL2RenderingContext
    let start = 0
    for (const type of ['input', 'pointermove'])
      addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true })
    gl.texStorage2D = (...args) => {
      WebGL2RenderingContext.prototype.texStorage2D.apply(gl, args)
      queueMicrotask(() => {
        // Reading a pixel waits for the drawing.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
        times.push(performance.now() - start)
      })
    }
  })
  for (let step = 0; step < count; step++) {
    await change(step)
    await page.waitForFunction((done) => samples.length > done, step, { polling: 50 })
  }
  return page.evaluate(() => samples)
}
