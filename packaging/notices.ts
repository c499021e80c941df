/** The notices of all that an installer holds or fetches, read from what was staged. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../package.json'
import models from '../resources/models/manifest.json'
import { readLook, shippedLooks } from '../src/engine/media/look-files'

export interface Notice {
  title: string
  texts: string[]
}

const PREFACE = `Impasto ${manifest.version} is under the MIT licence, in LICENSE.txt. It comes with the works below, each under
its own terms. Where a package has no licence file, its licence is the standard one that its heading names, which is
printed here for other packages. Electron's and Chromium's are in LICENSE.electron.txt and LICENSES.chromium.html.

libvips and libheif are under the GNU LGPL. They are separate files in engine/node_modules, and may be replaced. Their
sources are at https://github.com/lovell/sharp-libvips and https://github.com/catdad-experiments/libheif-js.`

/** What a package leaves unsaid about the programs inside it. */
const ADDITIONS: Record<string, string> = {
  'onnxruntime-node': `Copyright (c) Microsoft Corporation. The notices of the libraries within it are at
https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt. On Windows it comes with Microsoft's DirectML,
DirectX Shader Compiler and Visual C++ runtime, under Microsoft's terms for passing those on.`,
}

const read = (...parts: string[]): string => readFileSync(join(...parts), 'utf8')

interface Package {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
}

function packageNotice(folder: string): Notice {
  const { name, version, license, author } = JSON.parse(read(folder, 'package.json')) as Package
  // sharp's binaries list the libraries within them, and their terms, in a README.
  const wanted = name.startsWith('@img/sharp-') ? /^(licen[cs]e|readme|versions)/i : /^(licen[cs]e|copying|notice)/i
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && wanted.test(file.name))
  const by = typeof author === 'object' ? author.name : author
  return {
    title: `${name} ${version}${license ? ` (${license})` : ''}`,
    texts: [
      `${by ? `By ${by}. ` : ''}Source: https://www.npmjs.com/package/${name}/v/${version}`,
      ADDITIONS[name] ?? [],
      files.map((file) => read(folder, file.name)),
    ].flat(),
  }
}

function packageNotices(engine: string): Notice[] {
  const { packages } = JSON.parse(read(engine, 'node_modules/.package-lock.json')) as { packages: object }
  return Object.keys(packages)
    .filter((path) => !path.includes('/@types/'))
    .map((path) => packageNotice(join(engine, path)))
}

/** The build writes these. */
const BUNDLED = {
  "Bundled into the studio's page, with its font and icons": 'dist/renderer/licences.md',
  'Bundled into the engine': 'dist/licences.md',
  'Bundled into the desktop shell': 'dist/main/licences.md',
}

export async function gatherNotices(root: string, engine: string, programs: Notice[]): Promise<string> {
  const looks = await Promise.all((await shippedLooks()).map(({ path }) => readLook(path)))
  const notices: Notice[] = [
    { title: 'Third-party notices', texts: [PREFACE] },
    {
      title: 'Pretrained models, which are downloaded when first needed',
      texts: Object.values(models).map(
        ({ title, licence, repository, revision }) =>
          `${title} (${licence}): https://huggingface.co/${repository}/tree/${revision}`,
      ),
    },
    { title: 'Looks', texts: looks.map(({ name, credit }) => `${name}: ${credit}`) },
    ...Object.entries(BUNDLED).map(([title, path]) => ({ title, texts: [read(root, path)] })),
    ...packageNotices(engine),
    ...programs,
  ]
  const rule = '='.repeat(80)
  return notices
    .map(({ title, texts }) => [`${rule}\n${title}\n${rule}`, ...texts.map((text) => text.trimEnd())].join('\n\n'))
    .join('\n\n\n')
}
