/** Files that are dropped, pasted, or handed over by the system. */
import { InputError } from '../../shared/errors'
import { useFiles } from '../document/files'
import { addPictures, type Arrival, type Role } from '../photo/intake'
import { useSelection } from '../photo/selection'
import { useDialogs } from './dialogs'

const isProject = (arrival: Arrival): boolean =>
  /\.impasto$/i.test(typeof arrival === 'string' ? arrival : arrival.name)

async function askRole(): Promise<Role | undefined> {
  if (!useSelection().photo) return 'photo'
  const question = {
    title: 'Add as a reference or as a photo?',
    detail: 'A reference lends its look. A photo takes one.',
  }
  const answer = await useDialogs().ask({ ...question, answers: ['Reference', 'Photo'] })
  return answer?.toLowerCase() as Role | undefined
}

export async function receive(arrivals: readonly Arrival[], role?: Role): Promise<void> {
  const project = arrivals.find(isProject)
  if (typeof project === 'string') return useFiles().open(project)
  if (project)
    throw new InputError(
      'A browser does not say where a dropped file is, and a project needs that to find its photos. Use File › Open project.',
    )
  const chosen = arrivals.length > 0 && (role ?? (await askRole()))
  if (chosen) await addPictures(chosen, arrivals)
}

export async function receiveFiles(transfer: DataTransfer | null, role?: Role): Promise<void> {
  const files = [...(transfer?.files ?? [])]
  const paths = await window.impasto?.adopt(files)
  await receive(
    files.map((file, index) => paths?.[index] || file),
    role,
  )
}
