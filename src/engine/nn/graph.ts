/** Symbolic tensors. A tensor records how it is made; nothing is computed until a program that needs it runs. */

export interface Arrays {
  float32: Float32Array
  uint8: Uint8Array
  int8: Int8Array
  int32: Int32Array
  int64: BigInt64Array
  bool: Uint8Array
}
export type DataType = keyof Arrays

/** The length of an axis that is known only when the program runs. Such an axis is never broadcast. */
export const ANY = -1
export type Shape = readonly number[]

/** Numbers are ONNX integers, since `2` and `2.0` are one value here; floats are wrapped. */
export type Attribute = number | string | readonly number[] | { float: number }

/** A gradient rule: from the gradient of an operator's result to those of its inputs, in order. */
export type Pullback = (gradient: Tensor) => (Tensor | undefined)[]

export interface Operation {
  kind: 'operation'
  /** An ONNX operator, or one of the runtime's own as `com.microsoft.Name`. */
  operator: string
  /** `undefined` leaves out an optional input. */
  inputs: readonly (Tensor | undefined)[]
  attributes: Readonly<Record<string, Attribute>>
  /** Which of the operator's results this tensor is. */
  output: number
}

export interface Tensor {
  readonly type: DataType
  readonly shape: Shape
  readonly source: Operation | { kind: 'input'; name: string } | { kind: 'constant'; data: Arrays[DataType] }
  /** What this tensor is differentiable in. Absent on leaves and wherever the gradient stops. */
  readonly derivative?: { of: readonly Tensor[]; pullback: Pullback }
  /** On an 8-bit gradient: the scalar that one integer step stands for. */
  readonly step?: Tensor
  /** On a step: the processor sums two byte products in 16 bits, so whatever multiplies its codes must keep to 7. */
  readonly narrow?: boolean
}

export function input(name: string, shape: Shape, type: DataType = 'float32'): Tensor {
  return { type, shape, source: { kind: 'input', name } }
}

export function typeOf(data: Arrays[DataType]): DataType {
  if (data instanceof Float32Array) return 'float32'
  if (data instanceof Uint8Array) return 'uint8'
  if (data instanceof Int8Array) return 'int8'
  return data instanceof Int32Array ? 'int32' : 'int64'
}

export function constant(data: Arrays[DataType], shape: Shape = [data.length]): Tensor {
  return { type: typeOf(data), shape, source: { kind: 'constant', data } }
}

export function scalar(value: number): Tensor {
  return constant(Float32Array.of(value), [])
}

/** The index lists that ONNX takes as inputs: axes, shapes, bounds. */
export function integers(values: readonly number[]): Tensor {
  return constant(BigInt64Array.from(values, BigInt))
}

/** One ONNX node, without a gradient. Its type and shape are its first input's unless given. */
export function node(
  operator: string,
  inputs: readonly [Tensor, ...(Tensor | undefined)[]],
  result: { type?: DataType; shape?: Shape; output?: number } = {},
  attributes: Operation['attributes'] = {},
): Tensor {
  const { type = inputs[0].type, shape = inputs[0].shape, output = 0 } = result
  return { type, shape, source: { kind: 'operation', operator, inputs, attributes, output } }
}

/** `value`, with a gradient rule toward `of`. However `value` was computed, only this rule is followed. */
export function differentiable(value: Tensor, of: readonly Tensor[], pullback: Pullback): Tensor {
  return { ...value, derivative: { of, pullback } }
}

/** Everything reachable from `roots`, each after all of its `parents`. */
export function inOrder<T>(roots: readonly T[], parents: (item: T) => readonly (T | undefined)[]): T[] {
  const order = new Set<T>()
  const visit = (item: T | undefined): void => {
    if (item === undefined || order.has(item)) return
    parents(item).forEach(visit)
    order.add(item)
  }
  roots.forEach(visit)
  return [...order]
}
