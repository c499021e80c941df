/** Seeded randomness, so that one seed gives one picture. */

/** Uniform numbers in [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
export function uniform(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x2c1b3c6d)
  return () => {
    state = (state + 0x9e3779b9) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
  }
}

export const oneOf = <Item>(items: ArrayLike<Item>, random: () => number): Item =>
  items[Math.floor(random() * items.length)]

/** At most `count` of `items`, in order: one from each of `count` equal runs. */
export function stratified(items: Int32Array, count: number, random: () => number): Int32Array {
  if (items.length <= count) return items
  const startOf = (run: number): number => Math.floor((run * items.length) / count)
  return new Int32Array(count).map(
    (_, run) => items[startOf(run) + Math.floor(random() * (startOf(run + 1) - startOf(run)))],
  )
}
