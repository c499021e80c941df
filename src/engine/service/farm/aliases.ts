/** A worker speaks of files by aliases, which the sender turns into the names that its user gave. */

export type Aliases = Iterable<readonly [from: string, to: string]>

export const ALIAS = {
  file: (name: string): string => `<store>/${name}`,
  photo: '<photo>',
  result: (index: number): string => `<result ${index}>`,
}

/** Of two names that start alike the longer counts, and of two that are the same the later. */
export function renamed(text: string, aliases: Aliases): string {
  const found = new Map([...aliases].filter(([from]) => text.includes(from)))
  if (found.size === 0) return text
  const names = [...found.keys()].sort((a, b) => b.length - a.length)
  const pattern = names.map((name) => name.replace(/[^\w]/g, '\\$&')).join('|')
  return text.replace(new RegExp(pattern, 'g'), (name) => found.get(name) ?? name)
}
