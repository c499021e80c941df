/**
 * Turns what `stage.ts` laid out into installers. electron-builder is large, and only a release needs it, so it is
 * installed in this folder and not with the project. It checks this against its own schema.
 */
import manifest from '../package.json'

const { CSC_LINK, IMPASTO_HOMEPAGE, IMPASTO_TRIAL } = process.env

/**
 * V8 compiles code as it runs, in Electron and in the engine's Node. Without a certificate the libraries have no team in
 * common with the app, and libvips must stay replaceable.
 */
const entitlements = 'entitlements.plist'

export default {
  appId: 'org.impasto.studio',
  copyright: manifest.author,
  electronVersion: manifest.optionalDependencies.electron,
  extraMetadata: { homepage: IMPASTO_HOMEPAGE },
  directories: { app: '../out/app', output: IMPASTO_TRIAL ? '../out/trial' : '../out/installers', buildResources: '.' },
  artifactName: 'Impasto-${version}-${os}-${arch}.${ext}',
  icon: 'icon.png',
  publish: null,

  // The shell needs no packages, and the engine's are built for Node: nothing is to be collected or rebuilt.
  beforeBuild: (): boolean => false,
  extraResources: [{ from: '../out/resources', to: '.' }],

  fileAssociations: [
    { ext: 'impasto', name: 'Impasto project', description: 'Impasto project', mimeType: 'application/x-impasto' },
    { ext: 'look', name: 'Impasto look', description: 'Impasto look', mimeType: 'application/x-impasto-look' },
  ],

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    // Playwright drives an app through the inspector, so a trial build differs from the release in this alone.
    enableNodeCliInspectArguments: Boolean(IMPASTO_TRIAL),
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    grantFileProtocolExtraPrivileges: false,
  },

  win: { target: 'nsis' },
  nsis: { oneClick: false, allowToChangeInstallationDirectory: true },

  mac: {
    target: 'dmg',
    icon: 'icon-mac.png',
    category: 'public.app-category.graphics-design',
    // ONNX Runtime's.
    minimumSystemVersion: '14.0',
    // Apple silicon runs nothing unsigned, so without a certificate the signature is an ad hoc one.
    identity: CSC_LINK ? undefined : '-',
    entitlements,
    entitlementsInherit: entitlements,
  },

  linux: {
    target: ['deb', 'AppImage'],
    // `impasto` is the command line.
    executableName: 'impasto-studio',
    syncDesktopName: true,
    category: 'Graphics',
    synopsis: 'Recolour, paint and carve pictures',
    maintainer: manifest.author,
  },
  // Node's. Naming it under `depends` would drop Electron's own.
  deb: { fpm: ['--depends', 'libatomic1'] },
  // The older runtime needs FUSE 2, and always turns Chromium's sandbox off.
  toolsets: { appimage: '1.0.3' },
}
