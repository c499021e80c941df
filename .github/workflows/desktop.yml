name: Desktop app

on: [push, pull_request]

permissions:
  contents: read

jobs:
  launch:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      # The test then fails, and does not skip, if the binary is missing.
      IMPASTO_TEST_ELECTRON: '1'
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: npx install-electron
      - if: runner.os == 'Linux'
        # Ubuntu forbids the user namespaces that Chromium's sandbox needs.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run -a npx vitest run tests/studio/desktop.test.ts
      - if: runner.os != 'Linux'
        run: npx vitest run tests/studio/desktop.test.ts
