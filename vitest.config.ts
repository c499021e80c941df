import { defineConfig } from 'vitest/config'

/** Their lanes give way to all other work, so these tests have the computer to themselves. */
const STUDIO = ['tests/studio/*.test.ts', 'tests/faults/studio.test.ts', 'tests/install/*.test.ts']

export default defineConfig(({ mode }) => ({
  test: {
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 600_000,
    projects: (mode === 'release'
      ? // A release's own tests install and stage for minutes on end.
        [{ name: 'release', include: ['tests/**/*.release.ts'] }]
      : [
          // A core for each file does more than all cores for each in turn.
          {
            name: 'engine',
            include: ['tests/**/*.test.ts'],
            exclude: STUDIO,
            maxWorkers: '100%',
            env: { IMPASTO_THREADS: '1' },
          },
          { name: 'studio', include: STUDIO, sequence: { groupOrder: 1 } },
        ]
    ).map((test) => ({ extends: true, test })),
  },
}))
