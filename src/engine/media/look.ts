/**
 * `.look` files: a signature, a version, a checksum, and one MessagePack map. The map holds numbers and text only. The
 * network's operators are the program's own, so a file cannot bring any with it.
 */
import { decode, encode } from '@msgpack/msgpack'
import { z } from 'zod'
import { InputError } from '../../shared/errors'
import { LOOK_LIMITS } from '../../shared/looks'
import { kernelsOf, rowsOf } from '../nn/unet'
import { hashOf } from './checksum'
import { cannotRead } from './files'

/** One network, which works at one size. */
export interface Stage {
  widths: number[]
  /** How much of the photo's newly visible detail it starts from. */
  detail: number
  /** A matrix for each of `kernelsOf(widths)`. */
  weights: Float32Array[]
}

export interface Look {
  name: string
  /** Whose exemplar it was learnt from. */
  credit: string
  photographic: boolean
  /** A JPEG of a sample picture in this look. */
  thumbnail: Uint8Array
  /** A sample of the exemplar's colours, as RGB bytes from dark to light. */
  colours: Uint8Array
  /** From coarse to fine. A photographic look has one, and a painting look `PAINTING_STAGES`. */
  stages: Stage[]
}

const PAINTING_STAGES = 4
const LOOK_VERSION = 1

const SIGNATURE = Buffer.from('IMPASTO LOOK')
const CHECKSUM_AT = SIGNATURE.length + 4
const BODY_AT = CHECKSUM_AT + 32

const bytes = (least: number, most: number): z.ZodType<Uint8Array> =>
  z.instanceof(Uint8Array).refine(({ length }) => length >= least && length <= most)
const line = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .regex(/^\P{Cc}*$/u)

/** A weight is its signed byte times its column's step. */
const MATRIX = z.strictObject({ codes: bytes(1, LOOK_LIMITS.bytes), steps: z.array(z.number().min(0).max(1)) })
type Matrix = z.infer<typeof MATRIX>

const STAGE = z
  .strictObject({
    widths: z.array(z.int().min(1).max(128)).min(1).max(3),
    detail: z.number().min(0).max(1),
    weights: z.array(MATRIX),
  })
  .refine(({ widths, weights }) => {
    const kernels = kernelsOf(widths)
    const fits = ({ codes, steps }: Matrix, index: number): boolean =>
      steps.length === kernels[index].outputs && codes.length === steps.length * rowsOf(kernels[index])
    return weights.length === kernels.length && weights.every(fits)
  })

const BODY = z
  .strictObject({
    name: line(LOOK_LIMITS.nameLength).min(1),
    credit: line(LOOK_LIMITS.creditLength),
    photographic: z.boolean(),
    thumbnail: bytes(4, 200_000).refine((jpeg) => jpeg[0] === 0xff && jpeg[1] === 0xd8),
    colours: bytes(3, 3 * 16_384).refine(({ length }) => length % 3 === 0),
    stages: z.array(STAGE),
  })
  .refine(({ photographic, stages }) => stages.length === (photographic ? 1 : PAINTING_STAGES))

/** Throws unless a look can bear this name and credit. */
export function checkTitles({ name, credit }: Pick<Look, 'name' | 'credit'>): void {
  if (!BODY.shape.name.safeParse(name).success)
    throw new InputError(`A look's name is one line of 1 to ${LOOK_LIMITS.nameLength} characters.`)
  if (!BODY.shape.credit.safeParse(credit).success)
    throw new InputError(`A look's credit is one line of at most ${LOOK_LIMITS.creditLength} characters.`)
}

function toMatrix(weights: Float32Array, columns: number): Matrix {
  const largest = new Float32Array(columns)
  weights.forEach((weight, at) => (largest[at % columns] = Math.max(largest[at % columns], Math.abs(weight))))
  const steps = largest.map((weight) => weight / 127)
  const codes = Uint8Array.from(weights, (weight, at) => Math.round(weight / steps[at % columns]))
  return { codes, steps: Array.from(steps) }
}

function fromMatrix({ codes, steps }: Matrix): Float32Array {
  const weights = new Float32Array(new Int8Array(codes.buffer, codes.byteOffset, codes.length))
  for (let at = 0; at < weights.length; at++) weights[at] *= steps[at % steps.length]
  return weights
}

const matricesOf = ({ widths, weights }: Stage): Matrix[] =>
  kernelsOf(widths).map(({ outputs }, index) => toMatrix(weights[index], outputs))

/** The stage as a file would give it back. */
export const asSaved = (stage: Stage): Stage => ({ ...stage, weights: matricesOf(stage).map(fromMatrix) })

export function encodeLook({ name, credit, photographic, thumbnail, colours, stages }: Look): Buffer {
  checkTitles({ name, credit })
  const stored = stages.map((stage) => ({ widths: stage.widths, detail: stage.detail, weights: matricesOf(stage) }))
  const body = encode({ name, credit, photographic, thumbnail, colours, stages: stored })
  const version = Buffer.alloc(4)
  version.writeUInt32LE(LOOK_VERSION)
  return Buffer.concat([SIGNATURE, version, Buffer.from(hashOf(body), 'hex'), body])
}

export function checkLookSize(length: number, name: string): void {
  if (length > LOOK_LIMITS.bytes)
    throw cannotRead(name, `it is not an Impasto look, which is at most ${LOOK_LIMITS.bytes / 1e6} MB`)
}

/** A look has a few thousand values. The decoder has no such limit, and takes a kilobyte for three bytes of a nested list. */
const MOST_VALUES = 50_000
/** For MessagePack's leading bytes from 0xc4: how many bytes then give a length, and how many others follow. */
const LENGTH_BYTES = [1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 0, 0, 0, 0]
const OTHER_BYTES = [0, 0, 0, 1, 1, 1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 2, 4, 2, 4]

function hasFewValues(body: Buffer): boolean {
  let at = 0
  for (let values = 0; at < body.length && values < MOST_VALUES; values++) {
    const lead = body[at++]
    const [width = 0, others = lead >> 5 === 5 ? lead & 31 : 0] = [LENGTH_BYTES[lead - 0xc4], OTHER_BYTES[lead - 0xc4]]
    at += width + (width && body.readUIntBE(at, width)) + others
  }
  return at === body.length
}

/** Checked through and through, but with its weights still packed. `name` is what messages call the file. */
export function checkLook(contents: Uint8Array, name = 'the look'): z.infer<typeof BODY> {
  checkLookSize(contents.length, name)
  const file = Buffer.from(contents.buffer, contents.byteOffset, contents.length)
  if (!file.subarray(0, SIGNATURE.length).equals(SIGNATURE)) throw cannotRead(name, 'it is not an Impasto look')
  const version = file.length > BODY_AT ? file.readUInt32LE(SIGNATURE.length) : 0
  if (version > LOOK_VERSION) throw cannotRead(name, 'it was made by a newer Impasto. Update this one to use it')
  try {
    const body = file.subarray(BODY_AT)
    if (version === 0 || hashOf(body) !== file.toString('hex', CHECKSUM_AT, BODY_AT)) throw new Error('Bad checksum')
    if (!hasFewValues(body)) throw new Error('Too many values')
    return BODY.parse(decode(new Uint8Array(body), { maxArrayLength: 128, maxMapLength: 8 }))
  } catch (cause) {
    throw cannotRead(name, 'the look is cut short or damaged. Ask for another copy, or learn it again', cause)
  }
}

export function decodeLook(contents: Uint8Array, name?: string): Look {
  const look = checkLook(contents, name)
  return { ...look, stages: look.stages.map((stage) => ({ ...stage, weights: stage.weights.map(fromMatrix) })) }
}
