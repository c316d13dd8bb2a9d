// Object3Ds that the ocean moves. Each has a body of its own shape, which the ocean draws only as a shadow.
import { MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from 'three/webgpu';
import type { SceneObject } from '../generated/scene.d.ts';
import { type ObjectState, type Ocean, OceanError } from '../index.ts';
import { solidOf } from './solid.ts';

/** Any field of a scene's object. */
export type FloatOptions = Omit<SceneObject, 'shape' | 'scatter'>;

/** A state comes a frame or two late, and is carried forward by its velocities. After longer, time has jumped. */
const MAX_LEAD_S = 0.25;
const UNSCALED = new Vector3(1, 1, 1);

const assetOf = (id: string) => `${id.replace(/[/~]/g, '_')}.stl`;

export class Floats {
  readonly #ocean: Ocean;
  readonly #objects = new Map<string, Object3D>();
  #latest: { time: number; states: ObjectState[] } = { time: 0, states: [] };
  #reading: Promise<void> | undefined;
  #removals: Promise<void> = Promise.resolve();

  constructor(ocean: Ocean) {
    this.#ocean = ocean;
  }

  async add(object: Object3D, options: FloatOptions): Promise<string> {
    const { id = `three-${object.id}` } = options;
    if (this.#objects.has(id) || this.#idOf(object) !== undefined) {
      throw new OceanError('invalid-argument', `"${object.name || id}" floats already.`);
    }
    object.updateWorldMatrix(true, true);
    const [position, rotation] = [object.getWorldPosition(new Vector3()), object.getWorldQuaternion(new Quaternion())];
    const data = solidOf(object, new Matrix4().compose(position, rotation, UNSCALED).invert());
    if (!data) throw new OceanError('invalid-argument', `"${object.name || id}" has no visible triangles to float by.`);
    const [ocean, asset] = [this.#ocean, assetOf(id)];
    const shape = { type: 'mesh', asset, units: 'm', up: 'y', reading: 2 };
    const body = {
      position: position.toArray(),
      rotation: rotation.toArray(),
      shadowOnly: true,
      ...options,
      id,
      shape,
    };
    this.#objects.set(id, object);
    try {
      await Promise.all([ocean.set(`/assets/${asset}`, { data }), ocean.set('/objects/-', body)]);
    } catch (error) {
      this.#objects.delete(id);
      await ocean.set(`/assets/${asset}`, undefined);
      throw error;
    }
    return id;
  }

  async remove(object: Object3D): Promise<void> {
    const id = this.#idOf(object);
    if (id === undefined) return;
    this.#objects.delete(id);
    // Each removal moves the others up, so they take turns.
    this.#removals = this.#removals.catch(() => {}).then(() => this.#removeBody(id));
    return this.#removals;
  }

  async #removeBody(id: string): Promise<void> {
    await this.#ocean.idle();
    const index = this.#ocean.resolved.objectOf(id);
    if (index === undefined) return;
    await Promise.all(
      [`/objects/${index}`, `/assets/${assetOf(id)}`].map((pointer) => this.#ocean.set(pointer, undefined)),
    );
  }

  /** Asks where the bodies are, and waits to hear. */
  async read(): Promise<void> {
    await this.#ocean.idle();
    const { time } = this.#ocean;
    this.#latest = { time, states: await this.#ocean.getObjects() };
  }

  /** For each frame: puts the objects where their bodies will be drawn, and asks for newer states. */
  update(): void {
    if (this.#objects.size === 0) return;
    this.place();
    this.#reading ??= this.read()
      .catch(() => {}) // The device has gone, which the ocean reports.
      .finally(() => {
        this.#reading = undefined;
      });
  }

  place(): void {
    const late = this.#ocean.engine.drawnTime() - this.#latest.time;
    const lead = Math.abs(late) < MAX_LEAD_S ? late : 0;
    for (const { id, position, rotation, velocity, angularVelocity } of this.#latest.states) {
      const object = this.#objects.get(id);
      if (!object) continue;
      const spin = new Vector3(...angularVelocity);
      const angle = MathUtils.degToRad(spin.length() * lead);
      object.position.set(...position).addScaledVector(new Vector3(...velocity), lead);
      object.quaternion.setFromAxisAngle(spin.normalize(), angle).multiply(new Quaternion(...rotation));
      object.parent?.worldToLocal(object.position);
      if (object.parent) object.quaternion.premultiply(object.parent.getWorldQuaternion(new Quaternion()).invert());
    }
  }

  #idOf(object: Object3D): string | undefined {
    return [...this.#objects].find(([, known]) => known === object)?.[0];
  }
}
