// Edits of a new mesh that keep it afloat: what the import chose follows the edit, and what the user chose stays.
import { OBJECT_DEFAULTS } from '../../generated/defaults.ts';
import type { MeshShape, SceneObject } from '../../generated/scene.d.ts';
import type { MeshDescription, Vector } from '../../index.ts';
import { type Hull, hullWith } from '../../ocean/hull/hull.ts';
import { Upright } from '../../ocean/hull/loading.ts';
import { type Berth, berthsAt, findBerth, positionAt, sizeOf } from '../../ocean/importer/berth.ts';
import { add } from '../../ocean/vectors.ts';
import type { Workspace } from '../workspace.ts';

/** A mesh whose size changes by more than this would be lost in the distance, or fill the picture. */
const MAX_GROWTH_IN_PLACE = 2;

type Fitted = 'position' | 'mass' | 'centerOfMass';
type Found = NonNullable<ReturnType<Refit['find']>>;
/** The weight that the object is to have, given what floats it. */
type Weigh = (
  upright: Upright,
  object: SceneObject,
) => { mass?: number | undefined; centerOfMass?: number[] | undefined };

export class Refit {
  readonly #workspace: Workspace;
  readonly #id: string;
  /** Each value that was worked out here or by the import, so that undo brings back one that still follows. */
  readonly #ours = new Set<string>();

  constructor(workspace: Workspace, id: string) {
    this.#workspace = workspace;
    this.#id = id;
    this.#claim(this.find()?.object ?? {}, ['position', 'mass', 'centerOfMass']);
  }

  find() {
    const { scene, ocean } = this.#workspace;
    const index = scene.objects?.findIndex(({ id }) => id === this.#id) ?? -1;
    const object = scene.objects?.[index];
    if (!object?.shape || !('asset' in object.shape)) return undefined;
    const { bounds } = ocean.describeMesh(this.#id) as MeshDescription;
    const size = sizeOf(bounds);
    const middle = add(add(object.position ?? OBJECT_DEFAULTS.position, bounds[0]), size, 0.5);
    return { index, object, shape: object.shape, bounds, size, middle, length: Math.max(...size) };
  }

  /** With `changes` made to the object. */
  hull({ index }: Found, changes: object = {}): Hull {
    return hullWith(this.#workspace.ocean.engine, index, changes) as Hull;
  }

  async reshape(changes: Partial<MeshShape>): Promise<void> {
    const before = this.find();
    if (!before) return;
    await this.#workspace.ocean.set(`/objects/${before.index}/shape`, { ...before.shape, ...changes });
    await this.#settle(before, (upright, object) => {
      if (object.mass === undefined) return {};
      return this.#balanced(upright, object, this.#isOurs(object, 'mass') ? upright.loading().mass : object.mass);
    });
  }

  loadAsBoat = () => this.#settle(this.find(), (upright) => upright.loading());

  /** No mass makes it solid again. */
  setMass = (mass: number | undefined) =>
    this.#settle(this.find(), (upright, object) => this.#balanced(upright, object, mass), 'mass');

  setDraft = (draft: number) =>
    this.#settle(
      this.find(),
      (upright, object) => this.#balanced(upright, object, Number(upright.massAt(upright.keel + draft).toPrecision(5))),
      'mass',
    );

  /** Above the keel. */
  setCenter = (height: number | undefined, [x, , z]: Vector) =>
    this.#settle(
      this.find(),
      (upright) => ({
        centerOfMass: height === undefined ? height : [x, upright.keel + height, z].map(upright.rounded, upright),
      }),
      'centerOfMass',
    );

  #balanced(upright: Upright, object: SceneObject, mass: number | undefined): ReturnType<Weigh> {
    if (!object.centerOfMass || !this.#isOurs(object, 'centerOfMass')) return { mass };
    return mass === undefined ? { mass, centerOfMass: undefined } : upright.loading(mass);
  }

  #isOurs = (object: SceneObject, field: Fitted) => this.#ours.has(`${field} ${object[field]}`);

  #claim(object: Partial<Record<Fitted, unknown>>, fields: Fitted[]): void {
    for (const field of fields) this.#ours.add(`${field} ${object[field]}`);
  }

  /** Sets the weight, and floats the object by it unless the user has placed it. `chosen` is the user's own field. */
  async #settle(before: Found | undefined, weigh: Weigh, chosen?: Fitted): Promise<void> {
    const now = this.find();
    if (!before || !now) return;
    const { ocean } = this.#workspace;
    // The file's origin may lie far from the mesh, so it is the middle that stays.
    const berth =
      Math.max(now.length / before.length, before.length / now.length) > MAX_GROWTH_IN_PLACE
        ? await findBerth(ocean.engine, ocean.getCamera(), now.bounds, this.#id)
        : ((await berthsAt(ocean.engine, [[before.middle[0], before.middle[2]]], now.length))[0] as Berth);
    const bare = this.hull(now, { mass: undefined });
    const upright = new Upright(bare, berth.density);
    const object = { ...now.object, ...weigh(upright, now.object) };
    // With a material, a mass alone would let water into the shape.
    if (object.mass !== undefined && (object.material ?? object.density)) {
      object.density = Number(
        (object.mass / this.hull(now, { mass: undefined, density: 1, ballast: [] }).mass).toPrecision(5),
      );
    }
    if (this.#isOurs(now.object, 'position')) object.position = positionAt(berth, now.bounds, upright, object.mass);
    await ocean.set(`/objects/${now.index}`, object);
    const changed = (['position', 'mass', 'centerOfMass'] as const).filter(
      (field) => object[field] !== now.object[field],
    );
    this.#claim(
      object,
      changed.filter((field) => field !== chosen),
    );
  }
}
