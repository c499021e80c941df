/** One graph, loaded into one of onnxruntime's providers. */
import { typeOf, type Arrays, type DataType, type Shape, type Tensor } from './graph'
import { toOnnx } from './onnx'
import { threadLimit } from './threads'

export interface Values<Data = Arrays[DataType]> {
  data: Data
  shape: Shape
}
export type Feeds = Readonly<Record<string, Values>>
export type Results<Name extends string> = Record<Name, Values<Float32Array>>

export interface Session<Name extends string = string> {
  /** Feeds that the graph does not use are ignored. Blocks the thread until the run ends. */
  run(feeds: Feeds): Promise<Results<Name>>
  release(): Promise<void>
}

export interface Backend {
  provider: string
  /** Whether the runtime may rewrite the graph, which is slow to do and gains only on float convolutions. */
  rewrite: boolean
}

export const scalarValue = (value: number): Values => ({ data: Float32Array.of(value), shape: [] })

/** Errors reach the caller as exceptions, so the runtime's own log stays silent. */
const FATAL_ONLY = 4

export function loadOnnxRuntime(): Promise<typeof import('onnxruntime-node')> {
  // It would otherwise keep an identifier for the computer, and report its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1'
  return import('onnxruntime-node')
}

export async function openSession<Name extends string>(
  outputs: Record<Name, Tensor>,
  { provider, rewrite }: Backend = { provider: 'cpu', rewrite: true },
): Promise<Session<Name>> {
  const ort = await loadOnnxRuntime()
  ort.env.logLevel = 'fatal'
  const model = toOnnx(outputs)
  const names = [...model.inputs.keys()]
  const session = await ort.InferenceSession.create(model.bytes, {
    executionProviders: [provider],
    logSeverityLevel: FATAL_ONLY,
    intraOpNumThreads: threadLimit() ?? 0,
    // Memory patterns are planned per input size and kept, which grows without bound over a batch of photos.
    enableMemPattern: false,
    // Every session has its own threads, which would otherwise spin on a core between runs.
    extra: { session: { force_spinning_stop: '1' } },
    graphOptimizationLevel: rewrite ? 'all' : 'disabled',
  })
  return {
    async run(feeds) {
      const tensors = names.map((name) => {
        if (!(name in feeds)) throw new Error(`The input ${name} was not fed`)
        const { data, shape } = feeds[name]
        return [name, new ort.Tensor(typeOf(data), data, shape)] as const
      })
      const results = await session.run(Object.fromEntries(tensors), { logSeverityLevel: FATAL_ONLY })
      const named = Object.entries(results).map(([name, { data, dims }]) => [name, { data, shape: dims }])
      return Object.fromEntries(named) as Results<Name>
    },
    release: () => session.release(),
  }
}
