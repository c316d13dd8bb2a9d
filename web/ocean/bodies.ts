// Single bodies: where one is, which of them can be handled, and the one that is held.
import type { Pose, Viewer } from '../generated/spindrift.js';
import { OceanError } from './errors.ts';
import type { Helm, Vector } from './types.ts';
import { add, rotate } from './vectors.ts';

export class Bodies {
  /** Throws once the viewer is gone, which may happen while a readback is awaited. */
  readonly #viewer: () => Viewer;
  #movable: Set<string> | undefined;
  #boats: string[] | undefined;
  /** `point` is in the body's frame. */
  #held: { id: string; point: Vector } | undefined;

  constructor(viewer: () => Viewer) {
    this.#viewer = viewer;
  }

  get movable(): Set<string> {
    this.#movable ??= new Set(this.#viewer().movableIds(false));
    return this.#movable;
  }

  get boats(): string[] {
    this.#boats ??= this.#viewer().movableIds(true);
    return this.#boats;
  }

  sceneChanged(startedOver: boolean): void {
    this.#movable = undefined;
    this.#boats = undefined;
    if (this.#held && (startedOver || !this.movable.has(this.#held.id))) this.release();
  }

  /** Null if there is no such body. */
  async pose(id: string): Promise<Pose | null> {
    return this.#viewer().pose(id);
  }

  drive(id: string | undefined, { throttle, rudder, sheet }: Helm): void {
    if (id !== undefined && !this.boats.includes(id)) {
      throw new OceanError('invalid-argument', `There is no object "${id}" that has a motor or sails and can move.`);
    }
    this.#viewer().drive(id, throttle, rudder, sheet);
  }

  async grab(id: string, at: Vector): Promise<void> {
    const pose = this.movable.has(id) && (await this.pose(id));
    if (!pose) throw new OceanError('invalid-argument', `There is no object "${id}" that can move.`);
    const [x, y, z, w] = pose.rotation;
    const point = rotate([x, y, z, -w], add(at, pose.position, -1));
    this.#viewer().grab(id, Float64Array.of(...point, ...at));
    this.#held = { id, point };
  }

  drag(target: Vector): void {
    if (this.#held) this.#viewer().grab(this.#held.id, Float64Array.of(...this.#held.point, ...target));
  }

  release(): void {
    this.#held = undefined;
    this.#viewer().release();
  }
}
