/** What an installer leaves out of the engine's packages. */
export interface Target {
  platform: string
  arch: string
}

const FOR_DEVELOPERS = /\.([cm]?ts|map)$|(^|\/)(@types|\.v8-cache)$/
/** The same library is there under the name that is loaded. */
const SECOND_NAME = /\/libonnxruntime(\.\d+){3}\.dylib$/

/** `path` starts inside `node_modules`. npm chooses among other native packages, but ONNX Runtime's holds every system's. */
export function isSpare(path: string, target: Target): boolean {
  const plain = path.replaceAll('\\', '/')
  const [, platform = target.platform, arch = target.arch] =
    /^onnxruntime-node\/bin\/[^/]+\/([^/]+)(?:\/([^/]+))?/.exec(plain) ?? []
  return platform !== target.platform || arch !== target.arch || FOR_DEVELOPERS.test(plain) || SECOND_NAME.test(plain)
}
