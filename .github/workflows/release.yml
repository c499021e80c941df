name: Release

# A tag makes a draft release. A run by hand only leaves the files among its artifacts.
on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The installers ship the Node that stages them.
  NODE_VERSION: 26
  IMPASTO_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ env.NODE_VERSION }}
      - name: Check the tag against package.json
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npx playwright install --with-deps chromium
      - name: Install from the tarball and from a git URL
        run: |
          npx vitest run tests/install/npm.test.ts
          npm run test:release -- npm
      - run: npm pack
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: impasto-*.tgz
          if-no-files-found: error

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            app: linux-unpacked/impasto-studio
            resources: linux-unpacked/resources
            display: xvfb-run -a
          - os: windows-latest
            app: win-unpacked/Impasto.exe
            resources: win-unpacked/resources
          - os: macos-latest
            app: mac-arm64/Impasto.app/Contents/MacOS/Impasto
            resources: mac-arm64/Impasto.app/Contents/Resources
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ env.NODE_VERSION }}
      - run: npm ci
      - run: npx playwright install --with-deps chromium
      - run: npm run stage

      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Pack a trial app
        run: npm run installers -- --dir
        env:
          IMPASTO_TRIAL: '1'
      - name: Drive the trial app
        run: ${{ matrix.display }} npx vitest run tests/studio/desktop.test.ts
        env:
          IMPASTO_TEST_APP: out/trial/${{ matrix.app }}

      - name: Make the installers, signed if there is a certificate
        # A secret that is not set arrives empty, and electron-builder would take that for a file's name.
        run: |
          [ -n "$CSC_LINK" ] || unset CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID
          npm run installers
        env:
          CSC_LINK: ${{ secrets[format('{0}_CERTIFICATE', runner.os)] }}
          CSC_KEY_PASSWORD: ${{ secrets[format('{0}_CERTIFICATE_PASSWORD', runner.os)] }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - name: Run the engine as it was packed and signed
        run: npm run test:release -- staged
        env:
          IMPASTO_TEST_RESOURCES: out/installers/${{ matrix.resources }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ runner.os }}
          path: |
            out/installers/Impasto-*
            !out/installers/*.blockmap
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [package, installers]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release, with checksums
        run: |
          sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Impasto $GITHUB_REF_NAME" --notes '' \
            ./* "$RUNNER_TEMP/SHA256SUMS"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
