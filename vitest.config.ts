import { defineConfig } from 'vitest/config'

export default defineConfig(({ mode }) => ({
  test: {
    // A release's own tests install and stage for minutes on end.
    include: [mode === 'release' ? 'tests/**/*.release.ts' : 'tests/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
}))
