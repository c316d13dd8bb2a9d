// The engine's camera as the controls see it: free to move, but kept out of the ground and the sea.
import type { Viewer } from '../generated/spindrift.js';
import type { Rig } from './controls.ts';
import { firstOcean } from './files.ts';
import { keepAbove } from './orbit.ts';
import type { Camera, Vector } from './types.ts';

const HEADROOM_M = 1.5;

export class CameraRig implements Rig {
  readonly #viewer: Viewer;
  readonly #onMove: () => void;
  #home: Camera;
  #seaLevel: number | undefined;

  constructor(viewer: Viewer, onMove: () => void) {
    this.#viewer = viewer;
    this.#onMove = onMove;
    this.#home = this.camera;
  }

  get camera(): Camera {
    const [...values] = this.#viewer.camera();
    return { position: values.slice(0, 3) as Vector, target: values.slice(3, 6) as Vector, fov: values[6] as number };
  }

  /** Call after the scene has changed; `placed` if the change put the camera somewhere. */
  sceneChanged(placed: boolean): void {
    this.#seaLevel = undefined;
    if (placed) this.#home = this.camera;
  }

  move(change: (camera: Camera) => Camera): void {
    const from = this.camera;
    const to = change(from);
    this.#seaLevel ??= firstOcean(JSON.parse(this.#viewer.scene()))?.level ?? 0;
    // A scene may start the camera lower than the controls would take it, and then it must not jump.
    const overSea = Math.min(this.#seaLevel + HEADROOM_M, from.position[1]);
    const overLand = this.#viewer.clearance(to.position[0], to.position[2]) + HEADROOM_M;
    this.#place(keepAbove(to, Math.max(overSea, overLand)));
  }

  reset(): void {
    this.#place(this.#home);
  }

  #place({ position, target, fov }: Camera): void {
    this.#viewer.setCamera(Float64Array.of(...position, ...target, fov));
    this.#onMove();
  }
}
