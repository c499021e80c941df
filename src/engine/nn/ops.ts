/** The differentiable operators. Each states its gradient rule beside it, in terms of the others. */
import { ANY, constant, differentiable, integers, node, scalar, type Shape, type Tensor } from './graph'
import { cast, concatenate, countOf, filledLike, shapeOf } from './plumbing'

type Operand = Tensor | number
const lift = (value: Operand): Tensor => (typeof value === 'number' ? scalar(value) : value)
const allAxes = ({ shape }: Tensor): number[] => shape.map((_, axis) => axis)

function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length)
  return Array.from({ length: rank }, (_, axis) => {
    const [m = 1, n = 1] = [a.at(axis - rank), b.at(axis - rank)]
    if (m !== n && m > 1 && n > 1) throw new Error(`Shapes [${a.join()}] and [${b.join()}] do not broadcast`)
    return m === 1 ? n : n === 1 ? m : Math.max(m, n)
  })
}

/** Sums a gradient over the axes along which `x` was broadcast. */
function unbroadcast(gradient: Tensor, x: Tensor): Tensor {
  const rank = gradient.shape.length
  const axes = allAxes(gradient).filter((axis) => gradient.shape[axis] !== 1 && (x.shape.at(axis - rank) ?? 1) === 1)
  const summed = axes.length > 0 ? sum(gradient, axes) : gradient
  if (rank === x.shape.length) return summed
  return x.shape.length === 0 ? sum(gradient) : reshapeLike(summed, x)
}

function binary(
  operator: string,
  rule: (gradient: Tensor, a: Tensor, b: Tensor) => [Tensor, Tensor],
): (a: Operand, b: Operand) => Tensor {
  return (left, right) => {
    const [a, b] = [lift(left), lift(right)]
    return differentiable(node(operator, [a, b], { shape: broadcast(a.shape, b.shape) }), [a, b], (gradient) => {
      const [toA, toB] = rule(gradient, a, b)
      return [unbroadcast(toA, a), unbroadcast(toB, b)]
    })
  }
}

function unary(operator: string, slope: (x: Tensor, y: Tensor) => Tensor): (x: Tensor) => Tensor {
  return (x) => {
    const y = node(operator, [x])
    return differentiable(y, [x], (gradient) => [mul(gradient, slope(x, y))])
  }
}

export const add = binary('Add', (g) => [g, g])
export const sub = binary('Sub', (g) => [g, mul(g, -1)])
export const mul = binary('Mul', (g, a, b) => [mul(g, b), mul(g, a)])
export const div = binary('Div', (g, a, b) => [div(g, b), div(mul(g, a), mul(square(b), -1))])

export const abs = unary('Abs', (x) => node('Sign', [x]))
export const sqrt = unary('Sqrt', (_, y) => div(0.5, y))
/** HardSigmoid is the one step function that the CPU runs without leaving its blocked layout. */
export const relu = unary('Relu', (_, y) =>
  node('HardSigmoid', [y], {}, { alpha: { float: 1e20 }, beta: { float: 0 } }),
)

export function square(x: Tensor): Tensor {
  return differentiable(node('Mul', [x, x]), [x], (gradient) => [mul(x, mul(gradient, 2))])
}

/** Over `axes`, which stay with length 1; or over everything, to a scalar. */
export function sum(x: Tensor, axes?: readonly number[]): Tensor {
  const shape = axes ? x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length)) : []
  const total = node('ReduceSum', [x, axes && integers(axes)], { shape }, { keepdims: axes ? 1 : 0 })
  return differentiable(total, [x], (gradient) => [filledLike(x, gradient)])
}

export function mean(x: Tensor, axes?: readonly number[]): Tensor {
  return div(sum(x, axes), countOf(x, axes ?? allAxes(x)))
}

/** Each row of a matrix at length 1. `floor` is added to its squared length, for rows that may vanish. */
export const unitRows = (rows: Tensor, floor = 1e-6): Tensor => div(rows, sqrt(add(sum(square(rows), [1]), floor)))

/** At most one length may be `ANY`. */
export function reshape(x: Tensor, shape: Shape): Tensor {
  const reshaped = { ...node('Reshape', [x, integers(shape)], { shape }), step: x.step }
  return differentiable(reshaped, [x], (gradient) => [reshapeLike(gradient, x)])
}

function reshapeLike(x: Tensor, model: Tensor): Tensor {
  return { ...node('Reshape', [x, shapeOf(model)], { shape: model.shape }), step: x.step }
}

/** Without an order, swaps the last two axes. */
export function transpose(x: Tensor, order?: readonly number[]): Tensor {
  const rank = x.shape.length
  const perm = order ?? [...allAxes(x).slice(0, -2), rank - 1, rank - 2]
  const inverse = allAxes(x).map((axis) => perm.indexOf(axis))
  const transposed = node('Transpose', [x], { shape: perm.map((axis) => x.shape[axis]) }, { perm })
  return differentiable(transposed, [x], (gradient) => [transpose(gradient, inverse)])
}

export function matmul(a: Tensor, b: Tensor): Tensor {
  const shape = [
    ...broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2)),
    a.shape[a.shape.length - 2],
    ...b.shape.slice(-1),
  ]
  return differentiable(node('MatMul', [a, b], { shape }), [a, b], (gradient) => [
    unbroadcast(matmul(gradient, transpose(b)), a),
    unbroadcast(matmul(transpose(a), gradient), b),
  ])
}

const resized = (x: Tensor, axis: number, change: number): Shape =>
  x.shape.with(axis, x.shape[axis] === ANY ? ANY : x.shape[axis] + change)

/** Drops `before` entries from the start of an axis and `after` from its end. */
export function trim(x: Tensor, axis: number, before: number, after: number): Tensor {
  const bounds = [integers([before]), integers([-after || 2 ** 31]), integers([axis])]
  const trimmed = node('Slice', [x, ...bounds], { shape: resized(x, axis, -before - after) })
  return differentiable(trimmed, [x], (gradient) => [pad(gradient, axis, before, after)])
}

/** Adds zeros to both ends of an axis. */
export function pad(x: Tensor, axis: number, before: number, after: number): Tensor {
  const margins = integers([before, after].flatMap((margin) => allAxes(x).map((at) => (at === axis ? margin : 0))))
  const padded = node('Pad', [x, margins], { shape: resized(x, axis, before + after) })
  return differentiable(padded, [x], (gradient) => [trim(gradient, axis, before, after)])
}

/** Repeats the first and last entries of an axis once. */
export function replicateEnds(x: Tensor, axis: number): Tensor {
  const ends = (of: Tensor): Tensor[] =>
    [0, -1].map((index) => node('Gather', [of, integers([index])], { shape: of.shape.with(axis, 1) }, { axis }))
  const [first, last] = ends(x)
  return differentiable(concatenate([first, x, last], axis), [x], (gradient) => {
    const outer = ends(gradient)
    const inner = ends(trim(gradient, axis, 1, 1))
    return [concatenate([add(outer[0], inner[0]), trim(gradient, axis, 2, 2), add(outer[1], inner[1])], axis)]
  })
}

/** The rows of a matrix at `rows`, a vector of int32 without repeats. Takes 8-bit matrices too. */
export function gatherRows(x: Tensor, rows: Tensor): Tensor {
  const gathered = { ...node('Gather', [x, rows], { shape: [rows.shape[0], x.shape[1]] }), step: x.step }
  return differentiable(gathered, [x], (gradient) => {
    const zero = gradient.step ? constant(Uint8Array.of(128), []) : scalar(0)
    const places = reshape(cast(rows, 'int64'), [ANY, 1])
    return [{ ...node('ScatterND', [filledLike(x, zero), places, gradient]), step: gradient.step }]
  })
}

/** Sorts each row of a matrix, smallest first. */
export function sortRows(x: Tensor): Tensor {
  const order = node('TopK', [x, shapeOf(x, 1)], { type: 'int64', output: 1 }, { largest: 0 })
  const sorted = node('GatherElements', [x, order], {}, { axis: 1 })
  return differentiable(sorted, [x], (gradient) => [
    node('ScatterElements', [gradient, order, gradient], {}, { axis: 1 }),
  ])
}
