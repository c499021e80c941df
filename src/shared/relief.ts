/** The settings of a relief, one declaration for each stage. Symbols are those of Wang 2020, chapter 6. */
import { METHOD, type Parameters, type Settings } from './parameters'

const ANGLE = { kind: 'number', min: -360, max: 360, unit: 'degrees', default: 0 } as const
const SHARE = { kind: 'number', min: 0, max: 1 } as const
const LENGTH = { kind: 'number', unit: 'mm' } as const

/** A mesh is turned about its upright axis, then tipped, then turned in the picture. */
export const RELIEF_VIEW = {
  yaw: { ...ANGLE, label: 'Turn', help: "turns the mesh's front to the right" },
  pitch: { ...ANGLE, label: 'Tip', help: "tips the mesh's top toward you" },
  roll: { ...ANGLE, label: 'Lean', help: 'turns the mesh anticlockwise in the picture' },
} as const satisfies Parameters

/** How a picture is read, as a target or as a source of detail. */
export const RELIEF_PICTURE = {
  as: {
    kind: 'choice',
    label: 'Read as',
    help: 'what the picture holds; photo also serves logos and line art',
    choices: ['auto', 'normals', 'height', 'photo'],
    default: 'auto',
  },
  green: {
    kind: 'choice',
    label: 'Green',
    help: 'which way green points in a normal map: up for OpenGL, down for DirectX',
    choices: ['auto', 'up', 'down'],
    default: 'auto',
  },
  enclosed: {
    kind: 'choice',
    label: 'Enclosed areas',
    help: 'whether background that a drawing encloses is part of the figure; auto fills line art, not lettering',
    choices: ['auto', 'fill', 'open'],
    default: 'auto',
  },
  roundness: {
    ...SHARE,
    label: 'Roundness',
    help: "how far a photo's or drawing's outline is inflated",
    default: 0.6,
  },
  carve: {
    kind: 'number',
    label: 'Carve tones',
    help: "how deeply a photo's or drawing's dark tones are cut; below 0 they are raised",
    min: -3,
    max: 3,
    default: 1,
  },
} as const satisfies Parameters

export const RELIEF_FRAME = {
  size: {
    kind: 'number',
    label: 'Size',
    help: "the long side of the frame; without it, the picture's own, or 1024 for a mesh",
    min: 16,
    max: 4096,
    whole: true,
    unit: 'px',
  },
} as const satisfies Parameters

export const RELIEF_SPLIT = {
  grain: {
    kind: 'number',
    label: 'Detail size',
    help: 'forms smaller than this share of the figure count as detail (sigma_s)',
    min: 0.2,
    max: 10,
    unit: '%',
    default: 2,
  },
} as const satisfies Parameters

export const RELIEF_AUTOMATIC = {
  autoMasks: {
    kind: 'switch',
    label: 'Find masks',
    help: "in place of masks not given: the source's salient detail goes on the target's plain parts",
    default: false,
  },
} as const satisfies Parameters

export const RELIEF_LAYER = {
  scale: { kind: 'number', label: 'Scale', help: 'the size of the detail (kappa)', min: 0.1, max: 8, default: 1 },
  rotation: { ...ANGLE, label: 'Rotation', help: 'turns the detail anticlockwise' },
  strength: {
    kind: 'number',
    label: 'Strength',
    help: 'how deep the detail is; below 0 it is pressed in',
    min: -3,
    max: 3,
    default: 1,
  },
  replace: { ...SHARE, label: 'Replace', help: 'how much of the detail underneath is smoothed away', default: 0.6 },
  followForm: {
    ...SHARE,
    label: 'Follow the form',
    help: 'how far the detail wraps around the form, and crowds where it turns away',
    default: 0,
  },
  placement: {
    kind: 'choice',
    label: 'Placement',
    help: "repeat the source's region, or fit it once over the target's",
    choices: ['repeat', 'fit'],
    default: 'repeat',
  },
} as const satisfies Parameters

export const RELIEF_SURFACE = {
  structureGain: {
    kind: 'number',
    label: 'Structure',
    help: 'the strength of the large forms',
    min: 0,
    max: 2,
    default: 1,
  },
  detailGain: {
    kind: 'number',
    label: 'Detail',
    help: 'the strength of all detail (lambda_a)',
    min: 0,
    max: 5,
    default: 1.5,
  },
  flatness: {
    kind: 'number',
    label: 'Flatness',
    help: 'low is round like a statue, high is flat like a coin (lambda_b)',
    min: 0,
    max: 2,
    default: 0.05,
  },
  lift: {
    kind: 'number',
    label: 'Height',
    help: "the share of the depth by which the figure's lowest parts stand off the plate (h_f)",
    min: 0,
    max: 0.9,
    default: 0.08,
  },
  bevel: {
    kind: 'number',
    label: 'Bevel',
    help: "the width of the figure's edge, as a share of the figure",
    min: 0,
    max: 5,
    unit: '%',
    default: 0.5,
  },
} as const satisfies Parameters

export const RELIEF_SOLID = {
  width: { ...LENGTH, label: 'Width', help: 'of the whole piece, with its rim', min: 1, max: 5000, default: 100 },
  depth: { ...LENGTH, label: 'Depth', help: 'from the lowest point to the highest', min: 0.05, max: 500, default: 5 },
  base: { ...LENGTH, label: 'Base', help: 'the thickness under the lowest point', min: 0.1, max: 500, default: 2 },
  plate: {
    kind: 'choice',
    label: 'Plate',
    help: "the piece's shape: the frame, a disc around the figure, or the figure's outline",
    choices: ['rectangle', 'disc', 'cut-out'],
    default: 'rectangle',
  },
  margin: { ...LENGTH, label: 'Margin', help: 'more plate all round', min: 0, max: 500, default: 0 },
  rim: { ...LENGTH, label: 'Rim', help: 'the width of a raised border', min: 0, max: 500, default: 0 },
  relief: {
    kind: 'choice',
    label: 'Relief',
    help: 'the figure stands on the plate, lies sunk below its face, or is cut hollow like a seal',
    choices: ['raised', 'sunk', 'hollow'],
    default: 'raised',
  },
  mould: { kind: 'switch', label: 'Mould', help: 'make the block in which the piece is cast', default: false },
} as const satisfies Parameters

/** As a project stores them: for each mesh or picture, and for the relief as a whole. */
export const RELIEF_READING = { ...RELIEF_VIEW, ...RELIEF_PICTURE }
export const RELIEF_DESIGN = { ...RELIEF_SPLIT, ...RELIEF_SURFACE, ...RELIEF_SOLID, ...RELIEF_FRAME, ...METHOD }

export const MESH_EXTENSIONS = ['obj', 'stl', 'ply', 'gltf', 'glb', '3mf'] as const

export type ViewSettings = Settings<typeof RELIEF_VIEW>
export type PictureSettings = Settings<typeof RELIEF_PICTURE>
export type FrameSettings = Settings<typeof RELIEF_FRAME>
export type SplitSettings = Settings<typeof RELIEF_SPLIT>
export type LayerSettings = Settings<typeof RELIEF_LAYER>
export type SurfaceSettings = Settings<typeof RELIEF_SURFACE>
export type SolidSettings = Settings<typeof RELIEF_SOLID>
