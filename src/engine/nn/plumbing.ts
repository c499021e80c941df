/** Operators that carry no gradient: types, shapes, sizes and rankings. */
import { ANY, integers, node, scalar, type DataType, type Tensor } from './graph'
import { TYPE_CODES } from './onnx'

export function cast(x: Tensor, type: DataType): Tensor {
  return node('Cast', [x], { type }, { to: TYPE_CODES[type] })
}

/** The lengths of all axes, or of one, as a vector. */
export function shapeOf(x: Tensor, axis?: number): Tensor {
  const [start, end] = axis === undefined ? [0, x.shape.length] : [axis, axis + 1]
  if (!x.shape.slice(start, end).includes(ANY)) return integers(x.shape.slice(start, end))
  return node('Shape', [x], { type: 'int64', shape: [end - start] }, { start, end })
}

/** How many entries `axes` span, as a float scalar. */
export function countOf(x: Tensor, axes: readonly number[]): Tensor {
  if (axes.every((axis) => x.shape[axis] !== ANY)) return scalar(axes.reduce((count, axis) => count * x.shape[axis], 1))
  const lengths = node('Gather', [shapeOf(x), integers(axes)], { shape: [axes.length] })
  return cast(node('ReduceProd', [lengths], { shape: [] }, { keepdims: 0 }), 'float32')
}

/** `value`, broadcast to the shape of `x`. */
export function filledLike(x: Tensor, value: Tensor): Tensor {
  return node('Expand', [value, shapeOf(x)], { shape: x.shape })
}

export function concatenate([first, ...rest]: readonly Tensor[], axis: number): Tensor {
  const lengths = [first, ...rest].map(({ shape }) => shape[axis])
  const length = lengths.includes(ANY) ? ANY : lengths.reduce((a, b) => a + b)
  return node('Concat', [first, ...rest], { shape: first.shape.with(axis, length) }, { axis })
}

/** Where the `count` largest entries of each row of a matrix are, largest first. */
export function placesOfLargest(x: Tensor, count: number): Tensor {
  return node('TopK', [x, integers([count])], { type: 'int64', output: 1, shape: [x.shape[0], count] })
}

export function largestInRows(x: Tensor, count: number): Tensor {
  return node('GatherElements', [x, placesOfLargest(x, count)], { shape: [x.shape[0], count] }, { axis: 1 })
}
