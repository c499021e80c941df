/** A wrong call or a bad input: something the user can put right. Its message says what happened and what to do. */
export class InputError extends Error {
  override name = 'InputError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
