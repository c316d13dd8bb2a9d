// Sends a drag's edits as fast as the picture follows. Only the latest waits, and none waits for a bake.

import type { Scene } from '../../../index.ts';
import { keysOf, valueAt, withValue } from '../../../ocean/pointer.ts';
import type { Workspace } from '../../workspace.ts';
import type { Edits } from './types.ts';

/** No frame comes while the picture is out of sight, or after an edit that was refused. */
const LONGEST_FRAME_MS = 400;
/** An edit that has not had its turn by then is behind a call that waits for a bake. */
const HELD_UP_MS = 150;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const withEdits = (scene: Scene, edits: Edits) =>
  Object.entries(edits).reduce((sum, [at, value]) => withValue(sum, keysOf(at), value) as Scene, scene);

export class LiveEdits {
  readonly workspace: Workspace;
  readonly #sent = new Set<Edits>();
  #waiting: Edits = {};
  #isResting = false;
  #landed: Promise<unknown> = Promise.resolve();
  /** Edits that are in the scene, but whose bakes are not done. */
  #baking = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  /** As it will be, so that handles keep up with the pointer however slow the picture is. */
  get scene(): Scene {
    return [...this.#sent, this.#waiting].reduce(withEdits, this.workspace.scene);
  }

  /** Whether some edit has yet to join the ocean's queue. */
  get isBehind(): boolean {
    return Object.keys(this.#waiting).length > 0;
  }

  write(edits: Edits): void {
    Object.assign(this.#waiting, edits);
    if (!this.#isResting) void this.#sendAndRest();
  }

  /** Sends at once, and resolves when all is in the scene. */
  async flush(edits: Edits = {}): Promise<void> {
    const before = [...this.#sent].reduce(withEdits, this.workspace.scene);
    const all = Object.entries({ ...this.#waiting, ...edits });
    const news = all.filter(([pointer, value]) => !isSame(valueAt(before, pointer), value));
    this.#waiting = {};
    this.#landed = Promise.all([this.#landed, ...news.map((edit) => this.#send(...edit))]).then(() => {});
    await this.#landed;
  }

  async #sendAndRest(): Promise<void> {
    this.#isResting = true;
    while (this.isBehind) {
      await this.flush();
      const rest = new AbortController();
      await new Promise((resolve) => {
        this.workspace.ocean.addEventListener('frame', resolve, { signal: rest.signal });
        setTimeout(resolve, LONGEST_FRAME_MS);
      });
      rest.abort();
    }
    this.#isResting = false;
  }

  /** `set` resolves only after the bake that it starts, so this listens for the change itself. */
  async #send(pointer: string, value: unknown): Promise<void> {
    const { workspace } = this;
    const edit = { [pointer]: value };
    const life = new AbortController();
    this.#sent.add(edit);
    const done = workspace.set(pointer, value);
    // The bake is of water that this edit moves again, so it is out of date and will be started anew.
    const overtake = () => this.#baking > 0 && pointer.startsWith('/water') && workspace.ocean.cancel();
    const timer = setTimeout(overtake, HELD_UP_MS);
    await new Promise((resolve) => {
      const check = () => isSame(valueAt(workspace.scene, pointer), value) && resolve(true);
      workspace.addEventListener('change', check, { signal: life.signal });
      void done.then(resolve);
    });
    clearTimeout(timer);
    life.abort();
    this.#sent.delete(edit);
    this.#baking++;
    void done.then(() => this.#baking--);
  }
}
