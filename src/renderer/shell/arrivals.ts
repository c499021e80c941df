/** Files that are dropped, pasted, or handed over by the system. */
import { Box, Clapperboard, Diamond, Fingerprint, Image, Palette } from '@lucide/vue'
import type { Component } from 'vue'
import { isClipName, mayBeClip } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import { isLook } from '../../shared/looks'
import { fileNameOf } from '../../shared/titles'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { isMesh, nameOf, type Arrival } from '../document/sources'
import { useLooks } from '../looks/shelf'
import { addPictures } from '../photo/intake'
import { useDesign } from '../relief/design'
import { useClip } from '../video/clip'
import { receiveClip } from '../video/intake'
import { frameNamedIn, useKeys } from '../video/keys'
import { useDialogs } from './dialogs'
import { useNotices } from './notices'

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
const KEY: Role = {
  name: 'Key',
  meaning: 'A key is a frame that you painted over.',
  icon: Diamond,
  take: (all) => useKeys().receive(all),
}
const CLIP: Role = {
  name: 'Clip',
  meaning: 'A clip takes a look.',
  icon: Clapperboard,
  take: ([first]) => receiveClip(first),
}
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
  const { relief, photos, clip } = useDocument().project
  if (!forRelief && useClip().isOpen) return clip ? [PHOTO_ROLES[0], KEY, CLIP] : [CLIP]
  return forRelief ? RELIEF_ROLES.slice(relief ? 0 : 1) : PHOTO_ROLES.slice(photos.length > 0 ? 0 : 1)
}

/** Those that suit pictures or meshes of these names. */
function rolesFor(names: string[]): Role[] {
  const roles = rolesIn(useDesign().isOpen || names.some(isMesh)).filter((role) => role !== CLIP || mayBeClip(names[0]))
  return roles.length > 0 ? roles : PHOTO_ROLES.slice(1)
}

async function askRole(roles: Role[], names: string[]): Promise<Role | undefined> {
  if (roles.length === 1) return roles[0]
  if (roles.includes(KEY) && names.every((name) => frameNamedIn(name) !== undefined)) return KEY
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
  const clips = given.filter((arrival) => isClipName(nameOf(arrival)))
  const arrivals = given.filter((arrival) => !looks.includes(arrival) && !clips.includes(arrival))
  if (clips.length > 1) useNotices().note(`A project has one clip, so only ${fileNameOf(nameOf(clips[0]))} is opened`)
  if (clips.length > 0) await receiveClip(clips[0])
  if (looks.length > 0) await useLooks().receive(looks)
  if (arrivals.length === 0) return
  const names = arrivals.map(nameOf)
  const roles = rolesFor(names)
  await (aimed && roles.includes(aimed) ? aimed : await askRole(roles, names))?.take(arrivals)
}

export async function receiveFiles(transfer: DataTransfer | null, aimed?: Role): Promise<void> {
  const files = [...(transfer?.files ?? [])]
  const isFolder = transfer?.items[0]?.webkitGetAsEntry()?.isDirectory
  const paths = await window.impasto?.adopt(files)
  if (isFolder && !paths?.[0])
    throw new InputError(
      'A browser does not say where a dropped folder is. In Video, use File › Open folder of frames.',
    )
  if (isFolder && paths) return receiveClip(paths[0])
  await receive(
    files.map((file, index) => paths?.[index] || file),
    aimed,
  )
}
