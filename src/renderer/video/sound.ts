/** The clip's sound. It follows the player's clock, and is silent wherever it is not at hand, so it never holds up a frame. */
import { LRUCache } from 'lru-cache'
import { SOUND } from '../../shared/clips'
import type { Source } from '../../shared/project'
import { runJob } from '../link/connection'

/** Further from the picture than this, it starts again from there. */
const DRIFT_SECONDS = 0.1

const pieces = new LRUCache<string, { buffer?: AudioBuffer }>({ max: 12 })
let context: AudioContext | undefined
/** The context's time at which the clip would have begun, and the pieces that are set to sound, by their number. */
let origin = 0
const voices = new Map<number, AudioBufferSourceNode>()

function bufferOf(bytes: Uint8Array): AudioBuffer {
  const samples = new Int16Array(bytes.slice().buffer)
  const buffer = new AudioBuffer({
    length: Math.max(1, samples.length / 2),
    numberOfChannels: 2,
    sampleRate: SOUND.rate,
  })
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side)
    for (let at = 0; 2 * at < samples.length; at++) channel[at] = samples[2 * at + side] / 2 ** 15
  }
  return buffer
}

/** Undefined until it has come. Sound that cannot be decoded stays so, and the picture plays without it. */
export function soundAt(source: Source, piece: number): AudioBuffer | undefined {
  const key = `${source.hash} ${piece}`
  if (!pieces.has(key)) {
    const entry: { buffer?: AudioBuffer } = {}
    pieces.set(key, entry)
    runJob({}, 'listen', source, piece).then(
      (bytes) => (entry.buffer = bufferOf(bytes)),
      () => {},
    )
  }
  return pieces.get(key)?.buffer
}

export function hush(): void {
  for (const voice of voices.values()) voice.stop()
  voices.clear()
}

/** Called at each tick of the clock. The next piece is set ahead, so that no gap is heard. */
export function sound(source: Source, seconds: number): void {
  const now = (context ??= new AudioContext()).currentTime
  if (Math.abs(now - seconds - origin) > DRIFT_SECONDS) hush()
  if (voices.size === 0) origin = now - seconds
  const first = Math.floor(seconds / SOUND.seconds)
  voices.delete(first - 2)
  for (const piece of [first, first + 1]) {
    const [buffer, start] = [soundAt(source, piece), origin + piece * SOUND.seconds]
    if (!buffer || voices.has(piece)) continue
    const voice = new AudioBufferSourceNode(context, { buffer })
    voice.connect(context.destination)
    voice.start(Math.max(now, start), Math.max(0, now - start))
    voices.set(piece, voice)
  }
}
