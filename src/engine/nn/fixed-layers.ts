/** The layers of a U-Net that has been learnt, in standard ONNX operators, on 1 x channels x height x width. */
import { doubled, paddedBy, planes } from './convnet'
import { constant, node } from './graph'
import type { Kernel, UnetLayers } from './unet'

export function fixedLayers(kernels: readonly Kernel[], weights: readonly Float32Array[]): UnetLayers {
  return {
    convolve(x, index) {
      const { side, inputs, outputs } = kernels[index]
      const matrix = weights[index]
      const filter = new Float32Array(matrix.length - outputs)
      for (let output = 0, to = 0; output < outputs; output++) {
        for (let input = 0; input < inputs; input++)
          for (let tap = 0; tap < side * side; tap++) filter[to++] = matrix[(tap * inputs + input) * outputs + output]
      }
      return node(
        'Conv',
        [x, constant(filter, [outputs, inputs, side, side]), constant(matrix.slice(-outputs))],
        { shape: planes(outputs) },
        side === 2 ? { strides: [2, 2] } : { pads: paddedBy((side - 1) / 2) },
      )
    },
    enlarge: doubled,
  }
}
