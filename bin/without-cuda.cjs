/**
 * On Linux x64, onnxruntime-node's install script downloads CUDA libraries from outside the npm registry, and fails the
 * whole install if it cannot. GPUs work without them, through WebGPU. A package cannot set options for its dependencies,
 * but npm runs every `preinstall` before any such script, and that one skips the files that exist. So they are made, empty.
 */
const { appendFileSync } = require('node:fs')
const { dirname, join } = require('node:path')

// Whoever has told onnxruntime-node what to do, as a clone's .npmrc does, is obeyed.
if (!process.env.ONNXRUNTIME_NODE_INSTALL && !process.env.npm_config_onnxruntime_node_install) {
  const { requirements, manifests } = require('onnxruntime-node/script/install-metadata.js')
  const platform = `${process.platform}/${process.arch}`
  const folder = join(dirname(require.resolve('onnxruntime-node/package.json')), 'bin/napi-v6', platform)
  for (const name of requirements[platform] ?? [])
    for (const file of Object.keys(manifests[`${platform}:${name}`])) appendFileSync(join(folder, file), '')
}
