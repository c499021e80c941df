/** `impasto video` and `impasto flow`. */
import type { Command } from 'commander'
import type { VideoRequest } from '../engine/service/video/plan'
import { InputError } from '../shared/errors'
import { RUN, settingsFrom } from '../shared/parameters'
import { duration } from '../shared/titles'
import { FLOW, VIDEO } from '../shared/video'
import { addParameters } from './options'
import type { Report } from './report'
import type { Terminal } from './terminal'

type Flags = Record<string, unknown> & { output: string; stabilize: boolean; frames?: string; keyframe?: string[] }

const VIDEO_SETTINGS = { ...VIDEO, device: RUN.device, force: RUN.force }
const FLOW_SETTINGS = { ...FLOW, force: RUN.force }

function framesFrom(text: string): VideoRequest['frames'] {
  const [, first, last] = /^(\d+)-(\d*)$/.exec(text) ?? []
  const [start, end] = [Number(first), last ? Number(last) + 1 : undefined]
  if (!(start < (end ?? Infinity)))
    throw new InputError(`Frames are a range from 0, such as 24-47, or 24- for all the rest, not "${text}".`)
  return { start, end }
}

function keyFrom(text: string): { frame: number; path: string } {
  const [, frame, path] = /^(\d+)=(.+)$/s.exec(text) ?? []
  if (!path)
    throw new InputError(`A keyframe is a frame's number and a picture, such as 24=painted.png, not "${text}".`)
  return { frame: Number(frame), path }
}

async function video(clip: string, flags: Flags, terminal: Terminal): Promise<Report> {
  const frames = flags.frames === undefined ? undefined : framesFrom(flags.frames)
  const [request, began] = [
    { ...flags, clip, frames, keys: flags.keyframe?.map(keyFrom), ...settingsFrom(VIDEO_SETTINGS, flags) },
    performance.now(),
  ]
  const result = await (await import('../engine/service/video/video-job')).renderVideo(request, terminal)
  const seconds = (performance.now() - began) / 1000
  terminal.say(
    `Wrote ${result.output} (${result.frames} frames of ${result.width} x ${result.height}, ${duration(seconds)})`,
  )
  return { json: { results: [{ clip, ...result, seconds }], failures: [] } }
}

async function flow(from: string, to: string, flags: Flags, terminal: Terminal): Promise<Report> {
  const { output } = flags
  const size = await (
    await import('../engine/service/flow-job')
  ).flowFiles({ from, to, output, ...settingsFrom(FLOW_SETTINGS, flags) })
  terminal.say(`Wrote ${output} (${size.width} x ${size.height})`)
  return { json: { results: [{ output, ...size }], failures: [] } }
}

export function addVideoCommands(program: Command, terminal: Terminal, finish: (report: Report) => void): void {
  addParameters(
    program
      .command('video')
      .description('paint or grade a clip, or steady one that another tool stylised, without flicker')
      .argument('<clip>', 'a clip, or a folder of frames')
      .requiredOption('-o, --output <path>', 'a .mp4, .mov, .webm or .gif file, or a folder/ for numbered frames')
      .option('--style <image>', 'an exemplar to paint in, or with --photo a reference photo')
      .option('--photo', 'take only the colour and light of --style, steadily for each shot')
      .option('--look <look>', 'a .look file, or a name from `impasto looks`')
      .option('--stylized <clip>', "another tool's result, frame for frame")
      .option('--keyframe <frame=image...>', 'frames that you painted over, such as 0=first.png 24=next.png')
      .option('--no-stabilize', 'leave each frame as it was stylised')
      .option('--frames <first-last>', 'only these, counted from 0'),
    VIDEO_SETTINGS,
  ).action(async (clip: string, flags: Flags) => finish(await video(clip, flags, terminal)))

  addParameters(
    program
      .command('flow')
      .description('find the motion from one frame to another')
      .argument('<from>', 'a picture')
      .argument('<to>', 'another of the same size')
      .requiredOption('-o, --output <file.flo>', "each pixel's motion, in Middlebury's format"),
    FLOW_SETTINGS,
  ).action(async (from: string, to: string, flags: Flags) => finish(await flow(from, to, flags, terminal)))
}
