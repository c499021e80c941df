/** Skips a test for want of a program, and says so. Under CI the want is a failure. */
export function needs(context, found, what) {
  if (found) return found
  if (process.env.CI) throw new Error(`CI must provide ${what}`)
  console.warn(`Skipped "${context.task.name}": needs ${what}`)
  context.skip()
}
