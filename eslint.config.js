import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import vue from 'eslint-plugin-vue'
import typescript from 'typescript-eslint'

/** The engine's layers, from the top. A folder may import only from the layers below it. */
const LAYERS = [
  ['service'],
  ['recolour', 'paint', 'warp', 'looks', 'video', 'relief', 'select'],
  ['style'],
  ['media'],
  ['nn'],
  ['imaging'],
]

const RETURN_TYPES = { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] }

const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message })
const packages = (names, message) => ({ regex: `^(${names.join('|')})(/|:|$)`, message })
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } })

const engineLayers = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) =>
    forbid(
      [`src/engine/${folder}/**`],
      folders(
        [...LAYERS.slice(0, depth).flat(), 'cli', 'main', 'preload', 'renderer'],
        'Imports point down the layers, never up.',
      ),
      packages(['electron', 'vue'], 'The engine runs in plain Node.'),
      ...(folder === 'media'
        ? []
        : [packages(['sharp', 'heic-decode', 'ffmpeg-static'], "Only media/ handles users' files.")]),
    ),
  ),
)

export default defineConfig(
  { ignores: ['dist', 'out'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['src/**/*.vue'],
    extends: [vue.configs['flat/essential']],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // The type checker knows the browser's globals.
    rules: { 'no-undef': 'off', ...RETURN_TYPES },
  },
  {
    files: ['{src,bench,training,packaging}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: RETURN_TYPES,
  },
  {
    files: ['{bin,packaging}/*.cjs'],
    languageOptions: { sourceType: 'commonjs', globals: { process: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  engineLayers,
  forbid(
    ['src/shared/**'],
    folders(['engine', 'cli', 'main', 'preload', 'renderer'], 'This code also runs in a browser.'),
    packages(['node', 'electron'], 'This code also runs in a browser.'),
  ),
  forbid(
    ['src/renderer/**'],
    folders(['engine/(?!imaging/).*', 'cli', 'main', 'preload'], 'Of the engine, only imaging/ runs in a browser.'),
    packages(['node', 'electron'], 'This code runs in a browser.'),
  ),
  forbid(
    ['src/main/**', 'src/preload/**'],
    folders(
      ['engine/(?!service/studio/(supervisor|sessions)$).*', 'renderer'],
      'The engine cannot run inside Electron.',
    ),
  ),
  forbid(
    ['src/cli/**'],
    folders(
      ['main', 'preload', 'renderer', 'engine/imaging', 'engine/media', 'engine/style'],
      'The command line holds no image logic.',
    ),
  ),
)
