/** Keeps drafts in step with a drag. */

const SIDES = [160, 224, 320, 448, 640]
/** Each side takes about twice as long as the one before. */
const MILLISECONDS = { least: 25, most: 60 }
/** One draft may be slow or quick by chance, or because it is the first of its size. */
const PATIENCE = 3

/** Gives each draft the largest size at which this computer has lately kept up. */
export function pacer(): <Result>(draft: (side: number) => Promise<Result>) => Promise<Result> {
  let [level, times] = [1, [] as number[]]
  return async (draft) => {
    const start = performance.now()
    const result = await draft(SIDES[level])
    times = [performance.now() - start, ...times].slice(0, PATIENCE)
    const change = Number(Math.max(...times) < MILLISECONDS.least) - Number(Math.min(...times) > MILLISECONDS.most)
    if (times.length === PATIENCE && change !== 0 && SIDES[level + change]) [level, times] = [level + change, []]
    return result
  }
}
