// `spindrift-ocean/host`: an ocean inside another WebGPU renderer's frames, on that one's device.
import { type Ocean, OceanError, type OceanOptions, type Vector } from '../index.ts';
import { checkOptions, checkSeconds } from '../ocean/arguments.ts';
import { OPTIONS, startOcean } from '../ocean/create.ts';
import type { FrameLoop } from '../ocean/frame-loop.ts';
import { OUTCOME, type Picture } from '../ocean/picture.ts';
import { borrowDevice } from './device.ts';
import { checkTexture, HostTextures } from './textures.ts';

export type HostOptions = Omit<OceanOptions, 'controls'>;

export interface HostFrame {
  /** The camera's matrix to the world, by columns. It looks along its -z. */
  cameraToWorld: ArrayLike<number>;
  /** A centred perspective, with depth from 0 to 1 or reversed, and without the frame's `shift`. */
  projection: ArrayLike<number>;
  /** The host's opaque surfaces in linear light, as `rgba16float`. It gets the whole picture. */
  color: GPUTexture;
  /** Their `depth32float` depth. It gets that of the whole picture. */
  depth: GPUTexture;
  /** If given, this `rgba16float` texture gets the light of the sky and the sea, as an equirectangular map. */
  surroundings?: GPUTexture | undefined;
  /** Whether the picture comes back through the ocean's own tone curve, which is the default. */
  toneMapped?: boolean;
}

export interface Sunlight {
  /** Toward the sun, or at night the moon. */
  direction: Vector;
  /** Red, green and blue, in the units of the host's colour. */
  irradiance: Vector;
}

function checkFrame({ cameraToWorld, projection, color, depth, surroundings }: HostFrame): Float64Array {
  const refuse = (message: string) => new OceanError('invalid-argument', message);
  const matrices = Float64Array.from([cameraToWorld, projection].flatMap((matrix) => Array.from(matrix ?? [])));
  if (matrices.length !== 32 || !matrices.every(Number.isFinite)) {
    throw refuse('Expected cameraToWorld and projection to be 16 finite numbers each.');
  }
  if (projection[11] !== -1 || projection[8] !== 0 || projection[9] !== 0) {
    throw refuse('The ocean needs a perspective camera whose view is centred, with no view offset or film offset.');
  }
  checkTexture('color', color);
  checkTexture('depth', depth);
  if (surroundings) checkTexture('surroundings', surroundings);
  if (color.width !== depth.width || color.height !== depth.height)
    throw refuse('Expected color and depth of one size.');
  return matrices;
}

/** In each frame, call `advance`; draw your own surfaces, moved by `shift`; and then call `draw`. */
export class HostedOcean {
  readonly ocean: Ocean;
  readonly #picture: Picture;
  readonly #loop: FrameLoop;
  readonly #textures = new HostTextures();
  #seconds = 0;

  /** @internal Use `hostOcean`. */
  constructor(ocean: Ocean, picture: Picture, loop: FrameLoop) {
    this.ocean = ocean;
    this.#picture = picture;
    this.#loop = loop;
  }

  /** Lets this much time pass, unless the ocean is paused. */
  advance(seconds: number): void {
    this.#seconds = checkSeconds(seconds);
    this.#loop.advance(seconds);
  }

  /** How far to move the next picture of this size, in normalised device coordinates, so that edges come out smooth. */
  shift(width: number, height: number): [x: number, y: number] {
    return [...this.#picture.viewer.nextShift(width, height)] as [number, number];
  }

  get sunlight(): Sunlight {
    const numbers = [...this.ocean.engine.sunlight()];
    return { direction: numbers.slice(0, 3) as Vector, irradiance: numbers.slice(3) as Vector };
  }

  /** Submits the sea. False while its shaders compile, and the textures are then as they were. */
  draw(frame: HostFrame): boolean {
    const [matrices, viewer] = [checkFrame(frame), this.ocean.engine];
    const { surroundings, toneMapped = true } = frame;
    let outcome = OUTCOME.held;
    this.#picture.drawForHost = () => {
      const [color, depth] = [
        this.#textures.lend(viewer, 'color', frame.color),
        this.#textures.lend(viewer, 'depth', frame.depth),
      ];
      const map = surroundings && this.#textures.lend(viewer, 'surroundings', surroundings);
      outcome = viewer.drawHosted(matrices, color, depth, map, toneMapped);
      return outcome;
    };
    this.#loop.drawNow(1000 * this.#seconds);
    this.#picture.drawForHost = undefined;
    return outcome !== OUTCOME.held;
  }

  /** Frees the ocean's memory, and leaves the device to the host. */
  destroy(): void {
    this.#textures.free();
    this.ocean.destroy();
  }
}

/** `canvas` is the host's, and is left alone. `pick` and `project` go by its size. */
export async function hostOcean(
  device: GPUDevice,
  canvas: HTMLCanvasElement,
  options: HostOptions = {},
): Promise<HostedOcean> {
  checkOptions(
    'hostOcean',
    options,
    OPTIONS.filter((name) => name !== 'controls'),
  );
  let parts: [Picture, FrameLoop] | undefined;
  const onHosted = (picture: Picture, loop: FrameLoop) => {
    parts = [picture, loop];
  };
  const host = { device: () => borrowDevice(device), onHosted };
  const ocean = await startOcean(canvas, { scene: 'open-sea', ...options, controls: false }, host);
  return new HostedOcean(ocean, ...(parts as [Picture, FrameLoop]));
}
