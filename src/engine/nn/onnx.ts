/** Writes tensors as an ONNX model. Field numbers are those of onnx.proto. */
import { PbfWriter } from 'pbf'
import { ANY, inOrder, type Attribute, type DataType, type Tensor } from './graph'

const IR_VERSION = 10
const OPSETS = { '': 21, 'com.microsoft': 1 }
export const TYPE_CODES: Record<DataType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 }

export interface Model {
  bytes: Uint8Array
  /** The inputs that the outputs depend on. */
  inputs: Map<string, Tensor>
}

export function toOnnx(outputs: Readonly<Record<string, Tensor>>): Model {
  const tensors = inOrder(Object.values(outputs), ({ source }) => (source.kind === 'operation' ? source.inputs : []))
  const size = tensors.reduce(
    (sum, { source }) => sum + 256 + (source.kind === 'constant' ? source.data.byteLength : 0),
    0,
  )
  // An 8-bit network is never rewritten. Told its shapes, the runtime would take twice as long to load it, to no gain.
  const statesShapes = !tensors.some(
    ({ source }) => source.kind === 'operation' && source.operator.endsWith('QLinearConv'),
  )
  const graph = new PbfWriter(new Uint8Array(size))
  const message = (field: number, body: () => void): void => graph.writeMessage(field, body, undefined)

  const writeAttribute = (name: string, value: Attribute): void => {
    graph.writeStringField(1, name)
    if (typeof value === 'number') graph.writeVarintField(3, value)
    else if (typeof value === 'string') graph.writeStringField(4, value)
    else if ('float' in value) graph.writeFloatField(2, value.float)
    else value.forEach((item) => graph.writeVarintField(8, item))
    graph.writeVarintField(20, typeof value === 'number' ? 2 : typeof value === 'string' ? 3 : 'float' in value ? 1 : 7)
  }
  const writeNode = (
    operator: string,
    from: string[],
    to: string[],
    attributes: Record<string, Attribute> = {},
  ): void =>
    message(1, () => {
      from.forEach((name) => graph.writeStringField(1, name))
      to.forEach((name) => graph.writeStringField(2, name))
      const dot = operator.lastIndexOf('.')
      graph.writeStringField(4, operator.slice(dot + 1))
      if (dot > 0) graph.writeStringField(7, operator.slice(0, dot))
      for (const [name, value] of Object.entries(attributes)) message(5, () => writeAttribute(name, value))
    })
  const writeSignature = (field: number, name: string, { type, shape }: Tensor): void =>
    message(field, () => {
      graph.writeStringField(1, name)
      const writeAxes = (): void =>
        shape.forEach((length) => message(1, () => length !== ANY && graph.writeVarintField(1, length)))
      message(2, () =>
        message(1, () => {
          graph.writeVarintField(1, TYPE_CODES[type])
          if (statesShapes) message(2, writeAxes)
        }),
      )
    })

  // A tensor and its copy with a gradient rule share one source, and so one name.
  const names = new Map<Tensor['source'], string>()
  const nameOf = (tensor: Tensor | undefined): string => (tensor && names.get(tensor.source)) ?? ''
  const inputs = new Map<string, Tensor>()

  // Equal small constants, and equal operations on them, are written once. Loading takes time by the node.
  const twins = new Map<string, string>()
  const signatureOf = ({ source, type, shape }: Tensor): string | undefined => {
    if (source.kind === 'constant')
      return source.data.length > 1024 ? undefined : `${type} ${shape.join()} ${source.data.join()}`
    if (source.kind === 'input') return `${source.name} ${type} ${shape.join()}`
    return JSON.stringify([source.operator, source.inputs.map(nameOf), source.attributes, source.output])
  }

  graph.writeVarintField(1, IR_VERSION)
  for (const [domain, version] of Object.entries(OPSETS)) {
    // A model of standard operators names no other domain, so that any runtime will load it.
    if (!tensors.some(({ source }) => !domain || (source.kind === 'operation' && source.operator.startsWith(domain))))
      continue
    message(8, () => {
      graph.writeStringField(1, domain)
      graph.writeVarintField(2, version)
    })
  }
  message(7, () => {
    graph.writeStringField(2, 'impasto')
    for (const tensor of tensors) {
      const { source } = tensor
      if (names.has(source)) continue
      const name = source.kind === 'input' ? source.name : `t${names.size}`
      const signature = signatureOf(tensor) ?? name
      names.set(source, twins.get(signature) ?? name)
      if (twins.has(signature)) continue
      twins.set(signature, name)
      if (source.kind === 'input') {
        if (inputs.has(name)) throw new Error(`Two different inputs are named ${name}`)
        inputs.set(name, tensor)
        writeSignature(11, name, tensor)
      } else if (source.kind === 'constant') {
        message(5, () => {
          tensor.shape.forEach((length) => graph.writeVarintField(1, length))
          graph.writeVarintField(2, TYPE_CODES[tensor.type])
          graph.writeStringField(8, name)
          graph.writeBytesField(9, new Uint8Array(source.data.buffer, source.data.byteOffset, source.data.byteLength))
        })
      } else {
        const unused = Array.from({ length: source.output }, (_, index) => `${name}.${index}`)
        writeNode(source.operator, source.inputs.map(nameOf), [...unused, name], source.attributes)
      }
    }
    for (const [name, tensor] of Object.entries(outputs)) {
      writeNode('Identity', [nameOf(tensor)], [name])
      writeSignature(12, name, tensor)
    }
  })
  return { bytes: graph.finish(), inputs }
}
