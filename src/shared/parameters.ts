/** Every setting, declared once. Flags, validation and the reference page all come from here. */
import { InputError } from './errors'

interface Described {
  /** The artist's word for it. */
  label: string
  help: string
}

export type Parameter = Described &
  (
    | { kind: 'number'; default?: number; min: number; max: number; whole?: boolean; unit?: string }
    | { kind: 'choice'; default: string; choices: readonly string[] }
    | { kind: 'switch'; default: false }
  )
export type Parameters = Readonly<Record<string, Parameter>>

type ValueOf<P> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { kind: 'switch' }
    ? boolean
    : P extends { default: number }
      ? number
      : number | undefined
export type Settings<Declared> = { -readonly [Name in keyof Declared]: ValueOf<Declared[Name]> }

export const METHOD = {
  quality: {
    kind: 'choice',
    label: 'Quality',
    help: 'draft is for judging a choice; fine takes longest and comes closest',
    choices: ['draft', 'standard', 'fine'],
    default: 'standard',
  },
  seed: {
    kind: 'number',
    label: 'Seed',
    help: 'the same seed gives the same picture on the same device',
    min: 0,
    max: 2 ** 31 - 1,
    whole: true,
    default: 0,
  },
} as const satisfies Parameters

export const RUN = {
  device: {
    kind: 'choice',
    label: 'Device',
    help: 'what to compute on; auto takes the quickest that works',
    choices: ['auto', 'cpu', 'cpu-int8', 'cpu-int7', 'cpu-float32', 'webgpu', 'directml', 'coreml', 'cuda'],
    default: 'auto',
  },
  keepLocation: {
    kind: 'switch',
    label: 'Keep location',
    help: "copy the photo's GPS position to the result",
    default: false,
  },
  force: { kind: 'switch', label: 'Replace', help: 'replace existing files, but never an input', default: false },
} as const satisfies Parameters

export const REGIONS = {
  autoRegions: {
    kind: 'switch',
    label: 'Find regions',
    help: 'match like things in the two pictures, such as sky with sky, in place of painted masks',
    default: false,
  },
} as const satisfies Parameters

export const RECOLOUR = {
  strength: { kind: 'number', label: 'Strength', help: 'how much of the change to apply', min: 0, max: 1, default: 1 },
  keepLuminance: {
    kind: 'switch',
    label: 'Keep luminance',
    help: "change the colours but keep the photo's light and shade",
    default: false,
  },
  keepColour: {
    kind: 'switch',
    label: 'Keep colour',
    help: "change the light and shade but keep the photo's colours",
    default: false,
  },
  ...METHOD,
} as const satisfies Parameters

/** What a print size assumes. */
export const USUAL_DPI = 300

const BRUSHWORK = {
  strength: {
    kind: 'number',
    label: 'Strength',
    help: 'below 1 is a light touch, above 1 tends to abstraction',
    min: 0,
    max: 2,
    default: 1,
  },
  brushSize: {
    kind: 'number',
    label: 'Brush size',
    help: "the scale of the exemplar's marks",
    min: 0.25,
    max: 4,
    default: 1,
  },
  photoColours: {
    kind: 'number',
    label: 'Photo colours',
    help: "how far to keep the photo's colours, not the exemplar's",
    min: 0,
    max: 1,
    default: 0,
  },
} as const satisfies Parameters

/** A layer's size is its photo's. */
export const PAINT_LAYER = { ...BRUSHWORK, ...METHOD } as const satisfies Parameters

export const PAINT = {
  ...BRUSHWORK,
  size: {
    kind: 'number',
    label: 'Size',
    help: "the long side of the result; without it, the photo's own",
    min: 16,
    max: 8192,
    whole: true,
    unit: 'px',
  },
  printSize: {
    kind: 'number',
    label: 'Print size',
    help: 'the long side on paper, in place of a size in pixels',
    min: 1,
    max: 1000,
    unit: 'cm',
  },
  dpi: {
    kind: 'number',
    label: 'Print resolution',
    help: 'saved with the result; a print size assumes 300',
    min: 10,
    max: 2400,
    unit: 'px per inch',
  },
  ...METHOD,
} as const satisfies Parameters

export const EXPORT = {
  size: {
    kind: 'number',
    label: 'Size',
    help: 'the long side of the result, if it is to be smaller than the canvas',
    min: 16,
    max: 65_500,
    whole: true,
    unit: 'px',
  },
  depth: {
    kind: 'choice',
    label: 'Depth',
    help: "bits per channel, where the format allows; auto keeps the photo's",
    choices: ['auto', '8', '16'],
    default: 'auto',
  },
  keepLocation: RUN.keepLocation,
} as const satisfies Parameters

export type Quality = Settings<typeof METHOD>['quality']
export type RunSettings = Settings<typeof RUN>
export type DeviceName = RunSettings['device']
export type RecolourSettings = Settings<typeof RECOLOUR>
export type PaintSettings = Settings<typeof PAINT>
export type ExportSettings = Settings<typeof EXPORT>

/** The values that a parameter takes, in words. */
export function rangeOf(parameter: Parameter): string {
  if (parameter.kind === 'choice') return parameter.choices.join(', ')
  if (parameter.kind === 'switch') return 'on or off'
  return `${parameter.min} to ${parameter.max}${parameter.unit ? ` ${parameter.unit}` : ''}`
}

function accepts(parameter: Parameter, value: unknown): boolean {
  if (parameter.kind === 'choice') return parameter.choices.includes(value as string)
  if (parameter.kind === 'switch') return typeof value === 'boolean'
  return (
    typeof value === 'number' &&
    value >= parameter.min &&
    value <= parameter.max &&
    (!parameter.whole || Number.isInteger(value))
  )
}

/** The declared settings of `given`, checked, with defaults for the rest. */
export function settingsFrom<Declared extends Parameters>(
  declared: Declared,
  given: Readonly<Record<string, unknown>> = {},
): Settings<Declared> {
  const entries = Object.entries(declared).map(([name, parameter]) => {
    const value = given[name] ?? parameter.default
    if (value !== undefined && !accepts(parameter, value)) {
      const kind = parameter.kind !== 'number' ? 'one of' : parameter.whole ? 'a whole number from' : 'a number from'
      throw new InputError(`${parameter.label} must be ${kind} ${rangeOf(parameter)}, not ${JSON.stringify(value)}.`)
    }
    return [name, value]
  })
  return Object.fromEntries(entries) as Settings<Declared>
}
