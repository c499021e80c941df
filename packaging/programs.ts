/** The two programs that an installer ships beside Electron, each with its notice. */
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ffmpegPath } from '../src/engine/media/ffmpeg'
import type { Notice } from './notices'

export interface Program extends Notice {
  path: string
}

const textsAt = (paths: string[]): string[] => paths.filter(existsSync).map((path) => readFileSync(path, 'utf8'))

export function findNode(): Program {
  const path = process.execPath
  const [licence] = textsAt(['.', '..', '../share/doc/nodejs'].map((folder) => join(dirname(path), folder, 'LICENSE')))
  // As Homebrew's and Debian's do.
  const usesSystemLibraries = Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && value === true,
  )
  if (!licence || usesSystemLibraries)
    throw new Error(`${path} cannot be shipped: it must stand alone, and have its LICENSE. Use a Node from nodejs.org.`)
  return { path, title: `Node.js ${process.versions.node}`, texts: [licence] }
}

export function findFfmpeg(): Program {
  const path = ffmpegPath()
  if (!existsSync(path))
    throw new Error('ffmpeg-static could not download ffmpeg. Run `npm ci` again, or set FFMPEG_BIN to a static build.')
  const [version, terms] = ['-version', '-L'].map((flag) =>
    execFileSync(path, ['-hide_banner', flag], { encoding: 'utf8' }),
  )
  if (version.includes('--enable-nonfree'))
    throw new Error(`${path} has parts that may not be passed on. Set FFMPEG_BIN to a build without --enable-nonfree.`)
  const use = `Impasto runs FFmpeg as a separate program, engine/node_modules/ffmpeg-static/ffmpeg, which may be replaced.
The source of each version is at https://ffmpeg.org/releases/. This build's version, libraries and terms follow.
The GNU General Public License is printed in full under ffmpeg-static.`
  return { path, title: 'FFmpeg', texts: [use, version, terms, ...textsAt([`${path}.README`, `${path}.LICENSE`])] }
}
