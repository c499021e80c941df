/** Builds the desktop shell and the studio's page, beside the engine that `vite.config.ts` builds. */
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

/** Those of the packages that a build holds. */
const license = { fileName: 'licences.md' }

/** A sandboxed preload script must be CommonJS, and the shell needs no packages at run time. */
const shell = (name: string) => ({
  build: {
    outDir: `dist/${name}`,
    externalizeDeps: false,
    license,
    rolldownOptions: { output: { format: 'cjs' as const, entryFileNames: 'index.cjs' } },
  },
})

export default defineConfig({
  main: shell('main'),
  preload: shell('preload'),
  renderer: {
    plugins: [vue()],
    // The content security policy allows nothing inline.
    build: { outDir: 'dist/renderer', minify: true, license, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  },
})
