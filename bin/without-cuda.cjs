/**
 * On Linux x64, onnxruntime-node's install script downloads CUDA libraries from outside the npm registry, and fails the
 * whole install if it cannot. GPUs work without them, through WebGPU. A package cannot set options for its dependencies,
 * but npm runs every `preinstall` before any such script, and that one skips the files that exist. So they are made, empty.
 */
const { appendFileSync, existsSync } = require('node:fs')
const { join } = require('node:path')

// In a clone this may run before there are any dependencies.
const runtime = module.paths.map((folder) => join(folder, 'onnxruntime-node')).find(existsSync)
const isToldWhatToDo = process.env.ONNXRUNTIME_NODE_INSTALL || process.env.npm_config_onnxruntime_node_install

if (runtime && !isToldWhatToDo) {
  const { requirements, manifests } = require(join(runtime, 'script/install-metadata.js'))
  const platform = `${process.platform}/${process.arch}`
  for (const name of requirements[platform] ?? [])
    for (const file of Object.keys(manifests[`${platform}:${name}`]))
      appendFileSync(join(runtime, 'bin/napi-v6', platform, file), '')
}
