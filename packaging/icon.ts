/** Draws the app's icons from the studio's logo: `npx tsx packaging/icon.ts`. electron-builder makes each system's format of them. */
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url))
const logo = await readFile(at('../src/renderer/ui/logo.svg'), 'utf8')

/** The logo's palest stroke would be lost on a light desktop, so it lies on a tile of the studio's grey. */
async function draw(name: string, pixels: number, margin: number): Promise<void> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${pixels}" height="${pixels}"
      viewBox="${-margin} ${-margin} ${100 + 2 * margin} ${100 + 2 * margin}">
    <linearGradient id="grey" x2="0" y2="1"><stop stop-color="#363636"/><stop offset="1" stop-color="#181818"/></linearGradient>
    <rect x="0.4" y="0.4" width="99.2" height="99.2" rx="22.4" fill="url(#grey)" stroke="#4a4a4a" stroke-width="0.8"/>
    ${logo.replace('<svg', '<svg x="12" y="12" width="76" height="76"')}
  </svg>`
  await sharp(Buffer.from(svg)).png({ compressionLevel: 9 }).toFile(at(name))
}

await draw('icon.png', 512, 2)
// Apple's grid gives the tile 824 of 1,024 pixels.
await draw('icon-mac.png', 1024, 12.14)
