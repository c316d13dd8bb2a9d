// Where the selected object is now, which the GPU tells a little late, and what its shape has.
import type { ObjectState, Vector } from '../../../index.ts';
import { add } from '../../../ocean/vectors.ts';
import type { LiveEdits } from '../handles/live-edits.ts';

export type Placement = Pick<ObjectState, 'position' | 'rotation'>;

/** A pose is carried forward by its velocity for no longer than this, in seconds. */
const LONGEST_GUESS = 0.2;

export class Body {
  readonly id: string;
  /** Both in the object's frame. Handles sit at `pivot`, which is the origin unless the shape lies away from that. */
  sockets: Record<string, Vector> = {};
  pivot: Vector = [0, 0, 0];

  readonly #live: LiveEdits;
  readonly #onRead: () => void;
  #pose: (Placement & { velocity: Vector; time: number }) | undefined;
  #shape: string | undefined;
  #guesses = 0;
  #isReading = false;
  #isStale = false;

  constructor(live: LiveEdits, id: string, onRead: () => void) {
    this.id = id;
    this.#live = live;
    this.#onRead = onRead;
  }

  get placement(): Placement | undefined {
    if (!this.#pose) return undefined;
    const { position, rotation, velocity, time } = this.#pose;
    const seconds = Math.min(LONGEST_GUESS, Math.max(0, this.#live.workspace.ocean.time - time));
    return { position: add(position, velocity, seconds), rotation };
  }

  /** It has just been put there, which reads that are under way do not know. */
  assume(placement: Placement): void {
    this.#pose = { ...placement, velocity: [0, 0, 0], time: 0 };
    this.#guesses++;
  }

  /** Call when it may have moved or changed. Reads never pile up. */
  async read(shape: unknown): Promise<void> {
    this.#isStale = true;
    this.#readShape(JSON.stringify(shape ?? null));
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.#isStale && !this.#live.isBehind) {
        this.#isStale = false;
        const guesses = this.#guesses;
        const pose = await this.#live.workspace.ocean.getPose(this.id);
        if (guesses === this.#guesses) this.#pose = pose ?? undefined;
        this.#onRead();
      }
    } catch {
      // The object or the device has gone, and the handles go with it.
    } finally {
      this.#isReading = false;
    }
  }

  #readShape(shape: string): void {
    const described = shape !== this.#shape && this.#live.workspace.ocean.describeMesh(this.id);
    if (!described) return;
    const { bounds, sockets } = described;
    const [low, high] = bounds;
    const [middle, size] = [add(low, add(high, low, -1), 0.5), add(high, low, -1)];
    this.pivot = Math.hypot(...middle) > Math.hypot(...size) / 2 ? middle : [0, 0, 0];
    this.sockets = sockets;
    this.#shape = shape;
  }
}
