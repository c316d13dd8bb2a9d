// Keeps an object's weight as its user meant it. In a scene, a density overrules the material, a material makes the
// whole shape solid, and with a mass as well only mass / density keeps water out. One choice so takes several edits.
import { BOX_SHAPE_DEFAULTS } from '../../generated/defaults.ts';
import type { SceneObject } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { hullWith } from '../../ocean/hull/hull.ts';
import { clamp, toThousandths } from '../../ocean/vectors.ts';
import { notice } from '../../pages/notice.ts';
import { nameOf } from '../words.ts';
import type { Workspace } from '../workspace.ts';
import { keptLoading } from './boat-loading.ts';

/** `undefined` unsets a field. */
type Changes = { [Key in keyof SceneObject]?: SceneObject[Key] | undefined };

interface Weight {
  mass: number;
  center: Vector;
}

/** A third of a built thing's weight is its skin, if that is of aluminium. The rest is frames, engine and gear. */
const SKIN = { share: 1 / 3, material: 'aluminium' } as const;
const DENSITY = { min: 0.1, max: 30_000 };
const STOCK_BOATS = ['motorboat', 'sailboat'];
const SOLID_SHAPES = ['box', 'sphere', 'cylinder', 'capsule'];
const WEIGHTY = /^\/objects\/(\d+)\/(material|density|mass|shape)(\/|$)/;
const BARE: Changes = {
  material: undefined,
  density: undefined,
  mass: undefined,
  centerOfMass: undefined,
  ballast: [],
};

/** What the engine would make of an object with these changes. The scene stays as it is. */
export function weigh({ ocean }: Workspace, index: number, changes: Changes = {}): Weight | undefined {
  return hullWith(ocean.engine, index, changes);
}

const shapeOf = ({ shape }: SceneObject) => shape?.type ?? BOX_SHAPE_DEFAULTS.type;
const isNear = (a: number, b: number) => Math.abs(a - b) <= 1e-3 * Math.abs(b);

/** An object at one moment, with the engine's figures for it. Ask for them before the scene changes. */
class Weighed {
  readonly object: SceneObject;
  readonly #weigh: (changes: Changes) => Weight;

  constructor(workspace: Workspace, index: number) {
    this.object = workspace.scene.objects?.[index] ?? {};
    this.#weigh = (changes) => weigh(workspace, index, { ...BARE, ...changes }) ?? { mass: 1, center: [0, 0, 0] };
  }

  get volume(): number {
    return this.#weigh({ density: 1 }).mass;
  }

  /** A stock boat has a weight and a balance of its own, which a material or a density would take away. */
  get stock(): Weight | undefined {
    if (!STOCK_BOATS.includes(shapeOf(this.object))) return undefined;
    const { mass, center } = this.#weigh({});
    return { mass, center: center.map(toThousandths) as Vector };
  }

  densityOf(material: SceneObject['material']): number {
    return this.#weigh({ material }).mass / this.volume;
  }

  /** How much heavier a built thing is in this material than in its usual one. */
  heft(material: SceneObject['material']): number {
    return material ? 1 - SKIN.share * (1 - this.densityOf(material) / this.densityOf(SKIN.material)) : 1;
  }

  /** Whether it has both a mass and a density or a material, and they agree, so that it all keeps water out. */
  get isTied(): boolean {
    const { mass, density, material } = this.object;
    return Boolean(mass && (density ?? material) && isNear(mass, this.volume * (density ?? this.densityOf(material))));
  }
}

/** Whether it is a skin round air, as a boat or a buoy is, and no lump of its material. */
function isBuilt(object: SceneObject): boolean {
  const isHollow = object.density !== undefined && !SOLID_SHAPES.includes(shapeOf(object));
  return (
    isHollow || [...STOCK_BOATS, 'hull'].includes(shapeOf(object)) || Boolean(object.motor || object.pontoons?.length)
  );
}

/** The density that the object should have after an edit of `key`. */
function densityAfter(key: string, before: SceneObject, wasTied: boolean, now: Weighed): number | undefined {
  const { mass, density, material } = now.object;
  if (key === 'density' || (key === 'shape' && !wasTied)) return density;
  if (mass !== undefined) {
    // A mass and a density that were at odds make a slatted crate, which is left so.
    const wasSlatted = before.mass !== undefined && (before.density ?? before.material) && !wasTied;
    if (wasSlatted) return density ?? (key === 'material' ? now.densityOf(before.material) : undefined);
    return material || (key !== 'material' && density) ? mass / now.volume : undefined;
  }
  if (key === 'mass' && !wasTied) return density;
  const { stock } = now;
  if (stock) return material && (stock.mass / now.volume) * now.heft(material);
  if (key === 'mass' || !isBuilt(before)) return undefined;
  return ((before.density ?? now.densityOf(before.material)) * now.heft(material)) / now.heft(before.material);
}

function tell(workspace: Workspace, index: number): void {
  const object = workspace.scene.objects?.[index] ?? {};
  const mass = weigh(workspace, index)?.mass.toLocaleString('en', { maximumSignificantDigits: 3 });
  const [name, { material }] = [nameOf(object, 'The object', index), object];
  if (!material) return;
  if (object.mass !== undefined) notice.info(`${name} still weighs ${mass} kg, since its Mass is set.`);
  else if (object.density === undefined)
    notice.info(`${name} is now solid ${material}, and weighs ${mass} kg. Type a Mass to make it hollow.`);
  else notice.info(`${name} is now built of ${material}, and weighs ${mass} kg. Reset Density to make it solid.`);
}

/** Makes `edit`, which sets `pointer`, and in the same step of undo those that it calls for. False if it is refused. */
export function keepingWeightRight(
  workspace: Workspace,
  pointer: string,
  edit: () => Promise<boolean>,
): Promise<boolean> {
  const [, at, key = ''] = WEIGHTY.exec(pointer) ?? [];
  if (!at) return edit();
  const index = Number(at);

  async function editAndFollow(): Promise<boolean> {
    const before = new Weighed(workspace, index);
    const { isTied, object: was } = before;
    const balance = was.centerOfMass && String(was.centerOfMass) === String(before.stock?.center);
    const wasBalanced = was.centerOfMass ? balance : !(was.density ?? was.material) || key === 'material';
    const reload = key === 'shape' ? keptLoading(workspace, index) : undefined;
    if (!(await edit())) return false;

    const loading = reload?.();
    if (loading) await workspace.set(`/objects/${index}`, { ...workspace.scene.objects?.[index], ...loading });

    const now = new Weighed(workspace, index);
    const exact = densityAfter(key, was, isTied, now);
    const isOurs = exact !== undefined && exact !== now.object.density;
    const density = isOurs ? clamp(Number(exact.toPrecision(5)), DENSITY.min, DENSITY.max) : exact;
    const changes: Changes = { density };
    if (wasBalanced) changes.centerOfMass = (density ?? now.object.material) ? now.stock?.center : undefined;
    const news = Object.entries(changes).filter(
      ([name, value]) => String(value) !== String(now.object[name as keyof Changes]),
    );
    await Promise.all(news.map(([name, value]) => workspace.set(`/objects/${index}/${name}`, value)));
    if (key === 'material') tell(workspace, index);
    return true;
  }
  return workspace.inTurn(() => workspace.asOneStep(editAndFollow));
}
