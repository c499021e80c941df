/**
 * Makes `npm install --global GIT_URL` work. It runs before the build, when there may be no packages to run TypeScript.
 *
 * To build a git URL, npm runs `npm install` in a temporary clone, and lets that inherit `--global`. So it installs none
 * of the build's tools, and puts a link to the clone where the package is about to be unpacked. Both are undone here.
 * That is safe only while npm unpacks nothing else there, and it unpacks a package first and alone if it has a bundled
 * dependency: which is why package.json bundles a small one.
 */
const { execSync } = require('node:child_process')
const { existsSync, mkdirSync, realpathSync, unlinkSync } = require('node:fs')
const { basename, join } = require('node:path')

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, npm_package_name: name } = process.env

if (isGlobal === 'true') {
  if (!existsSync('node_modules'))
    execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' })

  // The inner install still needs its link. The outer one runs this again, once that has ended.
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name)
  const isOuter = basename(process.cwd()).startsWith('git-clone') && !process.env._PACOTE_NO_PREPARE_
  if (isOuter && existsSync(place) && realpathSync(place) === realpathSync('.')) {
    unlinkSync(place)
    mkdirSync(place)
  }
}
