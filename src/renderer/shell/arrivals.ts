/** Files that are dropped, pasted, or handed over by the system. */
import { Box, Fingerprint, Image, Palette } from '@lucide/vue'
import type { Component } from 'vue'
import { InputError } from '../../shared/errors'
import { isLook } from '../../shared/looks'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { isMesh, nameOf, type Arrival } from '../document/sources'
import { useLooks } from '../looks/shelf'
import { addPictures } from '../photo/intake'
import { useDesign } from '../relief/design'
import { useDialogs } from './dialogs'

/** What a file can become. */
export interface Role {
  name: string
  meaning: string
  icon: Component
  take(arrivals: readonly Arrival[]): Promise<void>
}

const PHOTO_ROLES: Role[] = [
  {
    name: 'Reference',
    meaning: 'A reference lends its look.',
    icon: Palette,
    take: (all) => addPictures('reference', all),
  },
  { name: 'Photo', meaning: 'A photo takes a look.', icon: Image, take: (all) => addPictures('photo', all) },
]
const RELIEF_ROLES: Role[] = [
  {
    name: 'Detail',
    meaning: 'Detail lends its texture.',
    icon: Fingerprint,
    take: (all) => useDesign().receive(all, false),
  },
  {
    name: 'Target',
    meaning: 'The target is what is carved.',
    icon: Box,
    take: (all) => useDesign().receive(all, true),
  },
]

/** There is nothing to lend to until the workspace has its subject. */
export function rolesIn(forRelief = useDesign().isOpen): Role[] {
  const { relief, photos } = useDocument().project
  return forRelief ? RELIEF_ROLES.slice(relief ? 0 : 1) : PHOTO_ROLES.slice(photos.length > 0 ? 0 : 1)
}

async function askRole(roles: Role[]): Promise<Role | undefined> {
  if (roles.length === 1) return roles[0]
  const [detail, answers] = [roles.map(({ meaning }) => meaning).join(' '), roles.map(({ name }) => name)]
  const answer = await useDialogs().ask({ title: 'What should this be?', detail, answers })
  return roles.find(({ name }) => name === answer)
}

export async function receive(given: readonly Arrival[], aimed?: Role): Promise<void> {
  const project = given.find((arrival) => /\.impasto$/i.test(nameOf(arrival)))
  if (typeof project === 'string') return useFiles().open(project)
  if (project)
    throw new InputError(
      'A browser does not say where a dropped file is, and a project needs that to find its photos. Use File › Open project.',
    )
  const looks = given.filter((arrival) => isLook(nameOf(arrival)))
  const arrivals = given.filter((arrival) => !looks.includes(arrival))
  if (looks.length > 0) await useLooks().receive(looks)
  if (arrivals.length === 0) return
  const roles = rolesIn(useDesign().isOpen || arrivals.map(nameOf).some(isMesh))
  await (aimed && roles.includes(aimed) ? aimed : await askRole(roles))?.take(arrivals)
}

export async function receiveFiles(transfer: DataTransfer | null, aimed?: Role): Promise<void> {
  const files = [...(transfer?.files ?? [])]
  const paths = await window.impasto?.adopt(files)
  await receive(
    files.map((file, index) => paths?.[index] || file),
    aimed,
  )
}
