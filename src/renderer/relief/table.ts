/** The piece in three.js: on a table ruled in millimetres, under one light, seen from an orbiting camera. */
import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  FloatType,
  LinearFilter,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  RGFormat,
  Scene,
  ShaderMaterial,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import type { Size } from '../../engine/imaging/image'
import type { Field } from '../../shared/api'
import type { Point } from '../masks/shapes'
import { rulingFor, type Material } from './staging'
import fragmentShader from './piece.frag?raw'
import vertexShader from './piece.vert?raw'
import type { Walls } from './walls'

export interface Table {
  resize(size: Size): void
  setField(field: Field, values: Float32Array): void
  /** Whatever lies nearer than `cut` millimetres from the middle is not drawn. */
  setWalls(walls: Walls, cut: number): void
  setMaterial(material: Material): void
  /** A point of the unit disc, with y down: the middle is overhead, and the rim is the horizon. */
  setLight(place: Point): void
  resetCamera(): void
  dispose(): void
}

/** Without a GPU, whatever moves is drawn roughly, and in full once it rests. */
const ROUGH = { cells: 72, pixels: 90_000, shadowSteps: 5, restMilliseconds: 350 }
const FINE_CELLS = { software: 256, hardware: 768 }

const SHADOW_STEPS = 32

/** Squares that fade with distance from the piece. */
const RULING = {
  vertexShader: `varying vec2 place, share;
    void main() {
      share = position.xy;
      place = (modelMatrix * vec4(position, 1.0)).xy;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `uniform float square;
    varying vec2 place, share;
    void main() {
      vec2 away = abs(fract(place / square + 0.5) - 0.5) * square / fwidth(place);
      gl_FragColor = vec4(vec3(1.0), 0.1 * max(0.0, 1.0 - min(away.x, away.y)) * (1.0 - smoothstep(0.4, 1.0, length(share))));
    }`,
}

function isSoftware(): boolean {
  const context = document.createElement('canvas').getContext('webgl2')
  const info = context?.getExtension('WEBGL_debug_renderer_info')
  return /swiftshader|llvmpipe|basic render/i.test(String(info && context?.getParameter(info.UNMASKED_RENDERER_WEBGL)))
}

/** Throws where there is no WebGL. */
export function createTable(canvas: HTMLCanvasElement): Table {
  const software = isSoftware()
  const renderer = new WebGLRenderer({ canvas, alpha: true, antialias: !software })
  const [scene, camera] = [new Scene(), new PerspectiveCamera(28)]
  camera.up.set(0, 0, 1)
  const controls = Object.assign(new OrbitControls(camera, canvas), {
    maxPolarAngle: 0.49 * Math.PI,
    zoomToCursor: true,
  })
  controls.listenToKeyEvents(canvas)

  const uniforms = {
    field: { value: new DataTexture() },
    pixels: { value: new Vector2() },
    extent: { value: new Vector2() },
    thickness: { value: new Vector2() },
    light: { value: new Vector3() },
    cut: { value: 0 },
    shadowSteps: { value: 0 },
    square: { value: 0 },
  }
  const [top, walls] = [0, 1].map(
    () =>
      new Mesh(new BufferGeometry(), new ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: DoubleSide })),
  )
  const grids = [ROUGH.cells, FINE_CELLS[software ? 'software' : 'hardware']].map(
    (cells) => new PlaneGeometry(1, 1, cells, cells),
  )
  const ruling = new Mesh(new PlaneGeometry(2, 2), new ShaderMaterial({ uniforms, ...RULING, transparent: true }))
  top.frustumCulled = false
  scene.add(top, walls, ruling)

  let [size, span, moved] = [{ width: 1, height: 1 }, 0, false]
  let [frame, rest] = [0, 0]
  controls.addEventListener('start', () => (moved = true))

  function render(rough: boolean): void {
    const ratio = rough
      ? Math.min(1, Math.sqrt(ROUGH.pixels / (size.width * size.height)))
      : Math.max(devicePixelRatio, software ? 1 : 1.5)
    const [width, height] = [Math.ceil(ratio * size.width), Math.ceil(ratio * size.height)]
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false)
    uniforms.shadowSteps.value = rough ? ROUGH.shadowSteps : SHADOW_STEPS
    ruling.visible = !rough
    top.geometry = grids[rough ? 0 : 1]
    renderer.render(scene, camera)
  }

  function redraw(): void {
    cancelAnimationFrame(frame)
    clearTimeout(rest)
    if (span === 0) return
    frame = requestAnimationFrame(() => render(software))
    if (software) rest = setTimeout(() => render(false), ROUGH.restMilliseconds)
  }
  controls.addEventListener('change', redraw)

  function fitCamera(): void {
    const { x, y } = uniforms.extent.value
    const distance = (0.62 * Math.max(y, x / camera.aspect)) / Math.tan((camera.fov * Math.PI) / 360)
    camera.position.set(0, -0.38, 0.925).multiplyScalar(distance)
    controls.target.set(0, 0, 0)
    controls.update()
    redraw()
  }

  return {
    resize({ width, height }) {
      size = { width, height }
      camera.aspect = width / height
      camera.updateProjectionMatrix()
      if (!moved && span > 0) fitCamera()
      redraw()
    },
    setField({ columns, rows, width, length, base, depth }, values) {
      uniforms.field.value.dispose()
      const texture = new DataTexture(values, columns, rows, RGFormat, FloatType)
      uniforms.field.value = Object.assign(texture, {
        minFilter: LinearFilter,
        magFilter: LinearFilter,
        needsUpdate: true,
      })
      uniforms.pixels.value.set(columns, rows)
      uniforms.extent.value.set(width, length)
      uniforms.thickness.value.set(base, depth)
      // A piece that changes size keeps its place in the picture, and the ruling shows the change.
      const growth = span > 0 ? Math.max(width, length) / span : 1
      span = Math.max(width, length)
      for (const point of [camera.position, controls.target]) point.multiplyScalar(growth)
      Object.assign(camera, { near: span / 50, far: span * 100 }).updateProjectionMatrix()
      Object.assign(controls, { minDistance: span / 8, maxDistance: span * 12 })
      uniforms.square.value = rulingFor(span)
      ruling.scale.setScalar(1.1 * span)
      if (!moved) fitCamera()
      redraw()
    },
    setWalls({ positions, normals }, cut) {
      walls.geometry.dispose()
      walls.geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(positions, 3))
        .setAttribute('normal', new BufferAttribute(normals, 3))
      uniforms.cut.value = cut
      redraw()
    },
    setMaterial(material) {
      const defines = { [material.toUpperCase()]: '' }
      Object.assign(top.material, { defines, needsUpdate: true })
      Object.assign(walls.material, { defines: { ...defines, WALLS: '' }, needsUpdate: true })
      redraw()
    },
    setLight({ x, y }) {
      const [zenith, bearing] = [0.47 * Math.PI * Math.min(1, Math.hypot(x, y)), Math.atan2(-y, x)]
      uniforms.light.value.set(
        Math.sin(zenith) * Math.cos(bearing),
        Math.sin(zenith) * Math.sin(bearing),
        Math.cos(zenith),
      )
      redraw()
    },
    resetCamera() {
      moved = false
      fitCamera()
    },
    dispose() {
      span = 0
      redraw()
      controls.dispose()
      renderer.dispose()
      renderer.forceContextLoss()
    },
  }
}
