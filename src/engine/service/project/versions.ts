/** The stored form of a project, and the way from each of its versions to the next. */
import { z } from 'zod'
import { InputError } from '../../../shared/errors'
import { Project } from '../../../shared/project'

/** The first takes version 1 to version 2. Each version has a saved project in `tests/fixtures/projects`. */
const MIGRATIONS: ((project: unknown) => unknown)[] = [
  // Version 2 only adds warp layers, and looks as references.
  (project) => project,
  // Version 3 only adds a clip.
  (project) => project,
]

export const FORMAT_VERSION = MIGRATIONS.length + 1

const Stored = z.object({ format: z.literal('impasto'), version: z.int().positive(), project: z.unknown().optional() })

export const toStored = (project: Project): z.infer<typeof Stored> => ({
  format: 'impasto',
  version: FORMAT_VERSION,
  project,
})

export class NewerVersion extends InputError {}

export function fromStored(stored: unknown, name: string): Project {
  const { version, project } = Stored.parse(stored)
  if (version > FORMAT_VERSION)
    throw new NewerVersion(
      `${name} was saved by a newer Impasto, and has been left as it is. Update Impasto to open it.`,
    )
  return Project.parse(MIGRATIONS.slice(version - 1).reduce((older, migrate) => migrate(older), project))
}
