// `spindrift-ocean/three`: the ocean in a scene of three.js's WebGPURenderer.
import {
  DepthTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  FloatType,
  HalfFloatType,
  MeshBasicNodeMaterial,
  NoToneMapping,
  type Object3D,
  type PerspectiveCamera,
  QuadMesh,
  RenderTarget,
  type Scene,
  type Texture,
  Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import { type HostedOcean, type HostOptions, hostOcean } from '../host/index.ts';
import { type Ocean, OceanError } from '../index.ts';
import { type FloatOptions, Floats } from './floats.ts';

export type { FloatOptions, HostOptions as SeaOptions };

/** What three.js's WebGPU backend has, and its types leave out. */
interface Backend {
  device?: GPUDevice;
  get(texture: Texture): { texture: GPUTexture };
}

/** Seconds of water time between updates of the environment map, which three.js then filters anew. */
const ENVIRONMENT_EVERY_S = 2;
const SUN_DISTANCE_M = 100;

const backendOf = (renderer: WebGPURenderer) => renderer.backend as unknown as Backend;

/** Does `work` with some properties of an object changed. */
function withChanged<T extends object>(object: T, changes: Partial<T>, work: () => void): void {
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, Reflect.get(object, key)]));
  Object.assign(object, changes);
  try {
    work();
  } finally {
    Object.assign(object, before);
  }
}

export class Sea {
  /** For edits, questions and events. */
  readonly ocean: Ocean;
  /** Add it to your scene for the ocean's sun, or at night its moon. */
  readonly sun = new DirectionalLight();
  readonly #renderer: WebGPURenderer;
  readonly #hosted: HostedOcean;
  readonly #floats: Floats;
  readonly #picture = new RenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture(1, 1, FloatType) });
  readonly #surroundings = new RenderTarget(256, 128, { type: HalfFloatType, depthBuffer: false });
  readonly #copy = new QuadMesh(new MeshBasicNodeMaterial({ map: this.#picture.texture, depthTest: false }));
  /** The water time of the environment map. */
  #mappedAt = Number.NaN;
  #lastFrameMs: number | undefined;

  /** @internal Use `createSea`. */
  constructor(renderer: WebGPURenderer, hosted: HostedOcean) {
    this.ocean = hosted.ocean;
    this.#renderer = renderer;
    this.#hosted = hosted;
    this.#floats = new Floats(hosted.ocean);
    this.environment.mapping = EquirectangularReflectionMapping;
    renderer.initRenderTarget(this.#surroundings);
    this.ocean.addEventListener('change', () => {
      this.#mappedAt = Number.NaN;
    });
  }

  /** Make it your scene's `environment` for the light of the ocean's sky. */
  get environment(): Texture {
    return this.#surroundings.texture;
  }

  /** Makes an object float by its own geometry, from where it is. Resolves to the id of its body in the ocean. */
  float(object: Object3D, options: FloatOptions = {}): Promise<string> {
    return this.#floats.add(object, options);
  }

  /** Takes an object's body out of the water, and leaves the object where it is. */
  unfloat(object: Object3D): Promise<void> {
    return this.#floats.remove(object);
  }

  /** Brings floating objects up to date without a frame, as after `ocean.step`. */
  async sync(): Promise<void> {
    await this.#floats.read();
    this.#floats.place();
  }

  /**
   * Takes the place of `renderer.render`. The water moves on by `seconds`, which by default is the time since the last
   * call. False while the ocean's shaders compile, and the canvas then keeps its picture.
   */
  render(scene: Scene, camera: PerspectiveCamera, seconds = this.#sinceLastFrame()): boolean {
    const [renderer, target] = [this.#renderer, this.#renderer.getRenderTarget()];
    const { width, height } = target ?? renderer.getDrawingBufferSize(new Vector2());
    if (width === 0 || height === 0) return false;
    this.#picture.setSize(width, height);
    this.#hosted.advance(seconds);
    this.#floats.update();
    this.#aimSun();
    let isDrawn = false;
    renderer.setRenderTarget(this.#picture);
    try {
      withChanged(scene, { background: null, backgroundNode: null }, () => {
        withChanged(renderer, { transparent: false, autoClear: true }, () => this.#renderShifted(scene, camera));
        isDrawn = this.#drawSea(camera);
        if (isDrawn) withChanged(renderer, { opaque: false, autoClear: false }, () => renderer.render(scene, camera));
      });
    } finally {
      renderer.setRenderTarget(target);
    }
    if (isDrawn) this.#copy.render(renderer);
    return isDrawn;
  }

  dispose(): void {
    this.#hosted.destroy();
    for (const part of [this.#picture, this.#surroundings, this.#copy.material, this.sun].flat()) part.dispose();
  }

  #sinceLastFrame(): number {
    const [nowMs, lastMs] = [performance.now(), this.#lastFrameMs];
    this.#lastFrameMs = nowMs;
    return (nowMs - (lastMs ?? nowMs)) / 1000;
  }

  #aimSun(): void {
    const { direction, irradiance } = this.#hosted.sunlight;
    this.sun.position.fromArray(direction).multiplyScalar(SUN_DISTANCE_M).add(this.sun.target.position);
    this.sun.color.fromArray(irradiance);
  }

  #renderShifted(scene: Scene, camera: PerspectiveCamera): void {
    const [x, y] = this.#hosted.shift(this.#picture.width, this.#picture.height);
    const { elements } = camera.projectionMatrix;
    elements[8] -= x;
    elements[9] -= y;
    try {
      this.#renderer.render(scene, camera);
    } finally {
      // The renderer may have made the matrix anew, for its own range of depth.
      camera.updateProjectionMatrix();
    }
  }

  #drawSea(camera: PerspectiveCamera): boolean {
    const raw = (texture: Texture) => backendOf(this.#renderer).get(texture).texture;
    const isMapped = Math.abs(this.ocean.time - this.#mappedAt) < ENVIRONMENT_EVERY_S;
    const isDrawn = this.#hosted.draw({
      cameraToWorld: camera.matrixWorld.elements,
      projection: camera.projectionMatrix.elements,
      color: raw(this.#picture.texture),
      depth: raw(this.#picture.depthTexture as Texture),
      surroundings: isMapped ? undefined : raw(this.environment),
      toneMapped: this.#renderer.toneMapping === NoToneMapping,
    });
    if (isDrawn && !isMapped) {
      this.#mappedAt = this.ocean.time;
      this.environment.needsPMREMUpdate = true;
    }
    return isDrawn;
  }
}

export async function createSea(renderer: WebGPURenderer, options: HostOptions = {}): Promise<Sea> {
  if (!renderer?.isWebGPURenderer)
    throw new OceanError('invalid-argument', 'Expected a WebGPURenderer, from "three/webgpu".');
  if (renderer.logarithmicDepthBuffer) {
    throw new OceanError(
      'invalid-argument',
      'The ocean cannot read logarithmic depth. Use reversedDepthBuffer in its place.',
    );
  }
  await renderer.init();
  const { device } = backendOf(renderer);
  if (!device) throw new OceanError('no-webgpu', 'This ocean needs WebGPU, and three.js has fallen back to WebGL.');
  return new Sea(renderer, await hostOcean(device, renderer.domElement as HTMLCanvasElement, options));
}
