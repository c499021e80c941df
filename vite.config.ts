/** Builds the command line and the engine, which run in plain Node. As CommonJS they start a tenth of a second sooner. */
import { defineConfig } from 'vite'
import manifest from './package.json' with { type: 'json' }

export default defineConfig({
  // A user's install has only the dependencies. Any other package is bundled, with all that it needs.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node26',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        'apply-worker': 'src/engine/recolour/apply-worker.ts',
        'video-hand': 'src/engine/service/video/segment-process.ts',
        'farm-hand': 'src/engine/service/farm/hand-process.ts',
        'studio-engine': 'src/engine/service/studio/engine.ts',
        'studio-lane': 'src/engine/service/studio/lane-process.ts',
      },
      output: {
        format: 'cjs',
        topLevelVar: false,
        dynamicImportInCjs: false,
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
      },
    },
  },
  logLevel: 'warn',
})
