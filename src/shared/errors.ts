/** A wrong call or a bad input: something the user can put right. Its message says what happened and what to do. */
export class InputError extends Error {
  override name = 'InputError'
}

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'something else has its name, or that of its folder',
  ENAMETOOLONG: 'its name is too long',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program is using it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'the disk takes no file so large',
  EIO: 'the disk is faulty or has been unplugged',
  ERR_FS_FILE_TOO_LARGE: 'it is larger than 2 GB',
}

/** What Node adds to an error of the system's. */
type SystemError = Partial<Record<'code' | 'syscall' | 'path', string>> | undefined

export const codeOf = (error: unknown): string => (error as SystemError)?.code ?? ''

/** Why a file could not be used, as the end of a sentence. */
export const reasonFor = (error: unknown): string => REASONS[codeOf(error)] ?? messageOf(error)

const adviceFor = (error: unknown): string =>
  ['ENOSPC', 'EDQUOT'].includes(codeOf(error)) ? ' Make room on it, and try again.' : ''

/** No fault of the input's, so it ends a batch. */
export class WriteError extends Error {
  constructor(path: string, cause: unknown) {
    super(`Cannot write ${path}: ${reasonFor(cause)}.${adviceFor(cause)}`, { cause })
  }
}

/** A fault of the disk is put in words too, wherever it arose. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const [{ syscall, path = 'a file' }, reason] = [error as NonNullable<SystemError>, REASONS[codeOf(error)]]
  return syscall && reason ? `Cannot use ${path}: ${reason}.${adviceFor(error)}` : error.message
}
