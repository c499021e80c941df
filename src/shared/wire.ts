/** How calls travel between processes: as MessagePack, which carries pixels as they are, and errors with their kind. */
import { decode, encode, ExtensionCodec } from '@msgpack/msgpack'
import { InputError, messageOf } from './errors'

const extensionCodec = new ExtensionCodec()
extensionCodec.register({
  type: 0,
  encode: (value) => (value instanceof Error ? encode([value.name, messageOf(value)]) : null),
  decode: (bytes) => {
    const [name, message] = decode(bytes) as string[]
    return name === 'InputError' ? new InputError(message) : Object.assign(new Error(message), { name })
  },
})

export const WIRE = {
  serialize: (message: unknown): Uint8Array => encode(message, { extensionCodec, ignoreUndefined: true }),
  deserialize: (bytes: Uint8Array | ArrayBuffer): unknown => decode(bytes, { extensionCodec }),
  timeout: -1,
}
