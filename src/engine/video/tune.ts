export const K: Record<string, number> = Object.fromEntries(
  (process.env.K ?? '').split(',').map((p) => [p.split('=')[0], Number(p.split('=')[1])]),
)
