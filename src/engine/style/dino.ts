/**
 * DINOv2-small (Oquab et al. 2023): features that are alike on like things, however they are drawn. Its twelve blocks
 * are one small graph that is fed each block's weights in turn, which loads at once and can stop between blocks.
 */
import manifest from '../../../resources/models/manifest.json'
import type { Observer } from '../../shared/job'
import { areaOf, createImage, scaled, type Image, type Size } from '../imaging/image'
import { ANY, constant, input, integers, node, type Shape, type Tensor } from '../nn/graph'
import { add, div, matmul, mean, mul, reshape, sub, transpose, trim, unitRows } from '../nn/ops'
import type { Program, Runtime } from '../nn/runtime'
import { loadTensors } from '../nn/safetensors'
import type { Feeds } from '../nn/session'
import { IMAGENET } from './imagenet'
import { imageInput, imageValues } from './statistics'

/** A picture as a grid of cells that covers its whole frame. */
export interface Description extends Size {
  /** The last two blocks' features, through the final norm, each cell of length 1. */
  blocks: [Image, Image]
  /** Where the class token looks in the last block, over all heads. */
  attention: Image
}

export const CELL = 14
const [WIDTH, HEADS, BLOCKS, TRAINED_CELLS] = [384, 6, 12, 37]
const HEAD = WIDTH / HEADS
const USUAL_CELLS = 32 * 32

type Shapes = Record<string, Shape>
const affine = (name: string, outputs: number, ...inputs: number[]): Shapes => ({
  [`${name}.weight`]: [outputs, ...inputs],
  [`${name}.bias`]: [outputs],
})

const OUTER: Shapes = {
  'embeddings.cls_token': [1, WIDTH],
  'embeddings.position_embeddings': [1 + TRAINED_CELLS ** 2, WIDTH],
  ...affine('embeddings.patch_embeddings.projection', WIDTH, 3, CELL, CELL),
  ...affine('layernorm', WIDTH),
}

const INNER: Shapes = {
  ...affine('norm1', WIDTH),
  ...affine('attention.attention.query', WIDTH, WIDTH),
  ...affine('attention.attention.key', WIDTH, WIDTH),
  ...affine('attention.attention.value', WIDTH, WIDTH),
  ...affine('attention.output.dense', WIDTH, WIDTH),
  'layer_scale1.lambda1': [WIDTH],
  ...affine('norm2', WIDTH),
  ...affine('mlp.fc1', 4 * WIDTH, WIDTH),
  ...affine('mlp.fc2', WIDTH, 4 * WIDTH),
  'layer_scale2.lambda1': [WIDTH],
}

const weight = (name: string): Tensor => input(name, OUTER[name] ?? INNER[name])
const weightAndBias = (name: string): [Tensor, Tensor] => [weight(`${name}.weight`), weight(`${name}.bias`)]

const norm = (x: Tensor, name: string): Tensor =>
  node('LayerNormalization', [x, ...weightAndBias(name)], {}, { epsilon: { float: 1e-6 } })

const linear = (x: Tensor, name: string): Tensor =>
  node('Gemm', [x, ...weightAndBias(name)], { shape: [ANY, INNER[`${name}.bias`][0]] }, { transB: 1 })

const firstRow = (x: Tensor): Tensor => node('Gather', [x, integers([0])], { shape: x.shape.with(0, 1) })

const EMBED: Program<'tokens'> = {
  key: 'dino embed',
  build() {
    const [centre, deviation] = [IMAGENET.mean, IMAGENET.deviation].map((values) => constant(Float32Array.from(values)))
    const colours = transpose(div(sub(imageInput(), centre), deviation), [0, 3, 1, 2])
    const filter = weightAndBias('embeddings.patch_embeddings.projection')
    const patches = node('Conv', [colours, ...filter], { shape: [1, WIDTH, ANY, ANY] }, { strides: [CELL, CELL] })

    const places = weight('embeddings.position_embeddings')
    const trained = reshape(transpose(trim(places, 0, 1, 0)), [1, WIDTH, TRAINED_CELLS, TRAINED_CELLS])
    const size = node('Shape', [patches], { type: 'int64', shape: [4] })
    const fitted = node('Resize', [trained, undefined, undefined, size], { shape: patches.shape }, { mode: 'cubic' })

    const cells = transpose(reshape(add(patches, fitted), [WIDTH, ANY]))
    const classToken = add(weight('embeddings.cls_token'), firstRow(places))
    return Promise.resolve({ tokens: node('Concat', [classToken, cells], { shape: cells.shape }, { axis: 0 }) })
  },
}

/** Queries, keys and values of the tokens that enter a block. */
function projections(tokens: Tensor): Tensor[] {
  const normed = norm(tokens, 'norm1')
  return ['query', 'key', 'value'].map((role) => linear(normed, `attention.attention.${role}`))
}

const BLOCK: Program<'next' | 'features' | 'attention'> = {
  key: 'dino block',
  build() {
    const tokens = input('tokens', [ANY, WIDTH])
    const [queries, keys, values] = projections(tokens)
    const [q, k, v] = [queries, keys, values].map((each) => reshape(each, [1, ANY, WIDTH]))
    const mixed = reshape(node('com.microsoft.MultiHeadAttention', [q, k, v], {}, { num_heads: HEADS }), [ANY, WIDTH])
    const attended = add(tokens, mul(linear(mixed, 'attention.output.dense'), weight('layer_scale1.lambda1')))
    const hidden = node('com.microsoft.Gelu', [linear(norm(attended, 'norm2'), 'mlp.fc1')])
    const next = add(attended, mul(linear(hidden, 'mlp.fc2'), weight('layer_scale2.lambda1')))

    const cells = norm(trim(next, 0, 1, 0), 'layernorm')
    const byHead = transpose(reshape(keys, [ANY, HEADS, HEAD]), [1, 0, 2])
    const scores = matmul(byHead, reshape(mul(firstRow(queries), HEAD ** -0.5), [HEADS, HEAD, 1]))
    const attention = trim(mean(node('Softmax', [scores], {}, { axis: 1 }), [0]), 1, 1, 0)
    return Promise.resolve({ next, features: unitRows(cells, 0), attention })
  },
}

/** The outer weights, then each block's. */
let loaded: Feeds[] | undefined

async function loadWeights(observer: Observer): Promise<Feeds[]> {
  const groups = [
    { prefix: '', shapes: OUTER },
    ...Array.from({ length: BLOCKS }, (_, block) => ({ prefix: `encoder.layer.${block}.`, shapes: INNER })),
  ]
  const names = groups.flatMap(({ prefix, shapes }) => Object.keys(shapes).map((name) => prefix + name))
  const tensors = await loadTensors(manifest.dinov2, names, observer)
  return groups.map(({ prefix, shapes }) =>
    Object.fromEntries(
      Object.entries(shapes).map(([name, shape]) => [name, { data: tensors[names.indexOf(prefix + name)], shape }]),
    ),
  )
}

/** About `cells` square cells over a frame. The longest panorama still gets no more than twice that. */
export function gridFor(frame: Size, cells = USUAL_CELLS): Size {
  const { width, height } = scaled(frame, Math.sqrt(cells / areaOf(frame)))
  return { width: Math.min(width, cells), height: Math.min(height, cells) }
}

/** `image` is stretched over whole cells: its sides are multiples of `CELL`. */
export async function describeImage(image: Image, runtime: Runtime, observer: Observer = {}): Promise<Description> {
  const [outer, ...inner] = (loaded ??= await loadWeights(observer))
  const grid = scaled(image, 1 / CELL)
  let { tokens } = await runtime.run(EMBED, { ...outer, image: imageValues(image) }, observer)
  const description: Description = { ...grid, blocks: [image, image], attention: createImage(grid, 1) }
  for (const weights of inner) {
    const { next, features, attention } = await runtime.run(BLOCK, { ...outer, ...weights, tokens }, observer)
    tokens = next
    description.blocks = [description.blocks[1], { ...grid, channels: WIDTH, data: features.data }]
    description.attention.data = attention.data
  }
  return description
}
