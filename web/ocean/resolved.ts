// The scene as the engine takes it, with its ids, its defaults and what it works out. Ask this, and repeat no rule.
import type * as Defaults from '../generated/defaults.ts';
import type { Gauge, Live, Look, RiverPoint, Surf, Water } from '../generated/scene.d.ts';
import type { Viewer } from '../generated/spindrift.js';

export type ResolvedWater = Omit<Water, 'path'> &
  Omit<typeof Defaults.WATER_DEFAULTS, 'path'> &
  Required<Pick<Water, 'density' | 'depth' | 'waves'>> & {
    path: Required<RiverPoint>[];
    look: Required<Look>;
    live: Required<Pick<Live, 'enabled'>>;
    surf: Required<Pick<Surf, 'enabled'>>;
  };

export class ResolvedScene {
  readonly #viewer: () => Viewer;
  #water: ResolvedWater[] | undefined;

  constructor(viewer: () => Viewer) {
    this.#viewer = viewer;
  }

  sceneChanged(): void {
    this.#water = undefined;
  }

  /** What lies at a JSON Pointer; undefined where that is absent or unset. */
  at(pointer: string): unknown {
    return this.#viewer().resolve(pointer);
  }

  get water(): readonly ResolvedWater[] {
    this.#water ??= this.at('/water') as ResolvedWater[];
    return this.#water;
  }

  get gauges(): Required<Gauge>[] {
    return this.at('/gauges') as Required<Gauge>[];
  }

  /** Its index, or -1. */
  get firstOcean(): number {
    return this.water.findIndex(({ type }) => type === 'ocean');
  }

  /** That of the first ocean, or else 0. */
  get seaLevel(): number {
    return this.#viewer().seaLevel();
  }

  /** Empty if there is no such thing. */
  idOf(list: 'water' | 'objects', index: number): string {
    return (this.at(`/${list}/${index}/id`) as string | undefined) ?? '';
  }

  /** Of an object, or of each of its scattered copies. */
  bodyIds(object: number): string[] {
    return this.#viewer().bodyIds(object);
  }

  firstBodyId(object: number): string | undefined {
    return this.#viewer().firstBodyId(object);
  }

  /** The index of the object that a body comes from. */
  objectOf(body: string): number | undefined {
    return this.#viewer().objectOf(body);
  }

  /** Whether an edit at a JSON Pointer, or a track of it, may change the shape of the water's surface. */
  movesSurface(pointer: string): boolean {
    return this.#viewer().movesSurface(pointer);
  }

  /** Whether keyframes may. */
  get hasKeyedSurface(): boolean {
    for (let track = 0; ; track++) {
      const target = this.at(`/keyframes/numbers/${track}/target`) as string | undefined;
      if (target === undefined) return false;
      if (this.movesSurface(target)) return true;
    }
  }
}
