/** `impasto warp`. */
import type { Command } from 'commander'
import { RUN, settingsFrom } from '../shared/parameters'
import { WARP } from '../shared/warp'
import { addParameters } from './options'
import { reportBatch, type Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string; geometry: string }

const SETTINGS = { ...WARP, ...RUN }

/** `command` already takes photos and an output. */
export function defineWarpCommand(command: Command, terminal: Terminal, finish: (report: Report) => void): void {
  command
    .requiredOption('--geometry <image>', 'the shape exemplar')
    .option('--field <file.flo>', 'also write, for each pixel of the result, the way to what it shows of the photo')
  addParameters(command, SETTINGS).action(async (photos: string[], flags: Flags) => {
    const request = { ...flags, photos, ...settingsFrom(SETTINGS, flags) }
    const { warpFiles } = await import('../engine/service/warp-job')
    finish(await reportBatch(terminal, request.device, (runtime, observer) => warpFiles(request, runtime, observer)))
  })
}
