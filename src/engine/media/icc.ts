/** Reads the ICC profiles that cameras and editors embed: three curves and a matrix, or one grey curve (ICC.1:2022). */
import { SRGB, type RgbSpace } from '../imaging/colour'
import type { Curve } from '../imaging/curves'
import { clamp } from '../imaging/image'
import { inverse, transposed } from '../imaging/matrix'

const fixedAt = (bytes: Buffer, offset: number): number => bytes.readInt32BE(offset) / 65536

function sampledCurve(tag: Buffer): Curve {
  const count = tag.readUInt32BE(8)
  if (count < 2) {
    const gamma = count ? tag.readUInt16BE(12) / 256 : 1
    return (x) => x ** gamma
  }
  tag.readUInt16BE(10 + 2 * count) // Throws now if the table is cut short.
  return (x) => {
    const index = Math.min(Math.floor(x * (count - 1)), count - 2)
    const [start, end] = [tag.readUInt16BE(12 + 2 * index), tag.readUInt16BE(14 + 2 * index)]
    return (start + (x * (count - 1) - index) * (end - start)) / 65535
  }
}

function parametricCurve(tag: Buffer): Curve {
  const kind = tag.readUInt16BE(8)
  const parameters = Array.from({ length: [1, 3, 4, 5, 7][kind] }, (_, index) => fixedAt(tag, 12 + 4 * index))
  const [gamma, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = parameters
  const power: Curve = (x) => Math.max(0, a * x + b) ** gamma
  return kind < 3 ? (x) => power(x) + c : (x) => (x >= d ? power(x) + e : c * x + f)
}

function curveOf(tag: Buffer): Curve {
  const curve = (tag.toString('latin1', 0, 4) === 'curv' ? sampledCurve : parametricCurve)(tag)
  return (x) => curve(clamp(x, 0, 1))
}

/** Undefined for any other kind of profile, such as a printer's tables, and for a damaged one. */
export function spaceOf(profile: Buffer): RgbSpace | undefined {
  const tag = (name: string): Buffer => {
    for (let entry = 132; entry < 132 + 12 * profile.readUInt32BE(128); entry += 12) {
      const start = profile.readUInt32BE(entry + 4)
      if (profile.toString('latin1', entry, entry + 4) === name) return profile.subarray(start)
    }
    throw new RangeError(`No ${name} tag`)
  }
  const spaces = profile.toString('latin1', 16, 24)
  if (spaces !== 'RGB XYZ ' && spaces !== 'GRAYXYZ ') return undefined
  try {
    const grey = spaces.startsWith('GRAY')
    const curves = [...(grey ? 'kkk' : 'rgb')].map((channel) => curveOf(tag(`${channel}TRC`)))
    const primary = (channel: string): number[] => [8, 12, 16].map((at) => fixedAt(tag(`${channel}XYZ`), at))
    const toXyz = grey ? SRGB.toXyz : transposed([...'rgb'].flatMap(primary))
    const sound = inverse(toXyz).every(Number.isFinite) && curves.every((curve) => curve(0) < curve(1) && curve(1) < 2)
    return sound ? { curves, toXyz } : undefined
  } catch {
    return undefined
  }
}
