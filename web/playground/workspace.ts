// What the parts of the playground share: the ocean, its scene, and what is selected in it.

import type { Ocean, Scene } from '../index.ts';
import { valueAt } from '../ocean/pointer.ts';
import { notice } from '../pages/notice.ts';
import { pointerAfter } from './following.ts';
import { refusalInWords } from './shell/refusals.ts';

/** The water body or object that a JSON Pointer lies in. */
export function thingAt(pointer: string | null): { list: 'water' | 'objects'; index: number } | undefined {
  const [, list, index] = /^\/(water|objects)\/(\d+)(\/|$)/.exec(pointer ?? '') ?? [];
  return list ? { list: list as 'water' | 'objects', index: Number(index) } : undefined;
}

/** Fires `change` after the scene has changed, and `select` after the selection has. */
export class Workspace extends EventTarget {
  readonly ocean: Ocean;
  /** As authored, with the data of its assets left out. It is replaced, never changed in place. */
  scene: Scene;
  /** Set while edits are being joined into one step of undo. */
  step: symbol | undefined;
  #selection: string | null = null;
  #lastWork: Promise<unknown> = Promise.resolve();

  constructor(ocean: Ocean) {
    super();
    this.ocean = ocean;
    this.scene = ocean.getScene({ data: false });
    ocean.addEventListener('change', ({ detail }) => {
      const before = this.scene;
      this.scene = ocean.getScene({ data: false });
      this.select(this.#selectionAfter(before, detail));
      notice.succeeded();
      this.dispatchEvent(new CustomEvent('change', { detail }));
    });
    ocean.addEventListener('seek', notice.succeeded);
  }

  /** The JSON Pointer of a water body or an object, or of a part of one, like `/objects/2/pontoons/0`. */
  get selection(): string | null {
    return this.#selection;
  }

  select(pointer: string | null): void {
    if (pointer === this.#selection) return;
    this.#selection = pointer;
    this.dispatchEvent(new Event('select'));
  }

  /** Edits the scene. A refusal is shown in the page, and gives false. */
  set(pointer: string, value: unknown): Promise<boolean> {
    const refuse = (error: unknown) => {
      notice.error(refusalInWords(this.scene, error));
      return false;
    };
    return this.ocean.set(pointer, value).then(() => true, refuse);
  }

  /** All that `work` edits is undone together. */
  async asOneStep<T>(work: () => Promise<T>): Promise<T> {
    if (this.step) return work();
    this.step = Symbol();
    try {
      return await work();
    } finally {
      this.step = undefined;
    }
  }

  /** For an edit that is worked out from the scene: it waits for the last such one, and so sees what that did. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastWork.then(work);
    this.#lastWork = result.catch(() => {});
    return result;
  }

  #selectionAfter(before: Scene, { path, restored }: { path: string; restored?: true }): string | null {
    const selection = this.#selection;
    const after = selection && pointerAfter(before, this.scene, selection);
    if (!selection || !after || path !== '') return after;
    // A new scene has other things. But an undo that spans several parts has no path either, and may keep this one.
    const idIn = (scene: Scene, pointer: string) => valueAt(scene, `${pointer.split('/', 3).join('/')}/id`);
    return restored && idIn(before, selection) === idIn(this.scene, after) ? after : null;
  }
}
