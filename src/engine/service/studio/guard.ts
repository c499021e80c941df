/** Stands between the window's requests and the user's files. */
import type { BirpcReturn } from 'birpc'
import { z } from 'zod'
import type { Access } from '../../../shared/api'
import { InputError } from '../../../shared/errors'
import { shownClipSources, shownReliefSources, shownSources } from '../../../shared/layers'
import { ClipScene, ReliefScene, Scene, Source } from '../../../shared/project'
import type { Keeper } from './grants'

const Side = z
  .int()
  .positive()
  .max(2 ** 20)
export const Size = z.object({ width: Side, height: Side })

export class Guard {
  constructor(private readonly keeper: Pick<BirpcReturn<Keeper>, keyof Keeper>) {}

  grant(access: Access, paths: string[]): Promise<void> {
    return this.keeper.grant(access, paths)
  }

  async check(access: Access, ...paths: string[]): Promise<void> {
    const [refused] = await this.keeper.refused(access, z.array(z.string()).parse(paths))
    if (refused !== undefined) throw new InputError(`${refused} was not chosen in Impasto, so it is left alone.`)
  }

  /** Checked for its form, and for the files that its picture is made from. */
  async scene(given: Scene): Promise<Scene> {
    const { photo, sources } = Scene.parse(given)
    await this.check('read', ...shownSources(photo).flatMap((id) => sources[id].path ?? []))
    return { photo, sources }
  }

  async source(given: Source): Promise<Source> {
    const source = Source.parse(given)
    if (source.path !== undefined) await this.check('read', source.path)
    return source
  }

  async clipScene(given: ClipScene): Promise<ClipScene> {
    const { clip, sources } = ClipScene.parse(given)
    await this.check('read', ...shownClipSources(clip).flatMap((id) => sources[id].path ?? []))
    return { clip, sources }
  }

  async reliefScene(given: ReliefScene): Promise<ReliefScene> {
    const { relief, sources } = ReliefScene.parse(given)
    await this.check('read', ...shownReliefSources(relief).flatMap((id) => sources[id].path ?? []))
    return { relief, sources }
  }
}
