/** Smoothness on a regular grid of any rank. */

export interface Axis {
  length: number
  /** How far apart neighbours along this axis are in the array. */
  stride: number
}

/** Adds to `target` the gradient of `weight / 2` times the squared differences between neighbours along an axis. */
export function addLaplacian(
  target: Float32Array,
  nodes: Float32Array,
  { length, stride }: Axis,
  weight: number,
): Float32Array {
  for (let block = 0; block < nodes.length; block += length * stride) {
    for (let at = block; at < block + (length - 1) * stride; at++) {
      const difference = weight * (nodes[at] - nodes[at + stride])
      target[at] += difference
      target[at + stride] -= difference
    }
  }
  return target
}
