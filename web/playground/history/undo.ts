// The playground's one history: of the scene, and of the graph drafts that the scene does not hold.

import type { Checkpoint, Ocean } from '../../index.ts';
import { pointerTo } from '../../ocean/pointer.ts';
import { parseScene } from '../../ocean/scene-text.ts';
import { notice } from '../../pages/notice.ts';
import { History } from './steps.ts';

/** The oldest steps go when all of them hold more than this. */
const MAX_KEPT_BYTES = 500e6;

interface Version {
  checkpoint: Checkpoint;
  /** The scene without its assets' data. */
  text: string;
  /** Equal for versions that have the same data. */
  files: string;
  assetBytes: number;
  /** How many scenes had been loaded. Going from one to another starts over. */
  loads: number;
}

interface State {
  version: Version;
  drafts: ReadonlyMap<object, unknown>;
}

/** A tool's own steps, which are not in the scene yet. */
export interface Steps {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
}

const isSame = (a: Version, b: Version) => a.text === b.text && a.files === b.files;

/** The deepest JSON Pointer that holds all that differs. */
function whereDiffer(a: unknown, b: unknown): string {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return '';
  if (Array.isArray(a) && Array.isArray(b) && a.length !== b.length) return '';
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  const differs = (key: string) => JSON.stringify(left[key]) !== JSON.stringify(right[key]);
  const keys = Object.keys({ ...left, ...right }).filter(differs);
  // Files come and go with what uses them.
  const [key, another] = keys.length > 1 ? keys.filter((name) => name !== 'assets') : keys;
  if (key === undefined || another !== undefined) return '';
  return pointerTo(key) + whereDiffer(left[key], right[key]);
}

/** Fires `change` when what can be undone has changed, and `travel` when an undo or a redo has taken effect. */
export class Undo extends EventTarget {
  static readonly #all = new WeakMap<Ocean, Undo>();

  /** While it gives true for an edit's pointer, that edit completes the present step and makes none of its own. */
  completes: ((path: string) => boolean) | undefined;
  readonly #ocean: Ocean;
  readonly #history: History<State>;
  #kept = new Set<Version>();
  #loads = 0;
  #borrower: Steps | undefined;
  #amending: string | undefined;
  #travels: Promise<void> = Promise.resolve();

  constructor(ocean: Ocean, gestureNow: () => unknown) {
    super();
    this.#ocean = ocean;
    this.#history = new History<State>({ version: this.#capture(0), drafts: new Map() });
    Undo.#all.set(ocean, this);
    ocean.addEventListener('change', ({ detail }) => detail.restored || this.#note(detail.path, gestureNow()));
  }

  static of(ocean: Ocean): Undo {
    return Undo.#all.get(ocean) as Undo;
  }

  get canUndo(): boolean {
    return (this.#borrower ?? this.#history).canUndo;
  }

  get canRedo(): boolean {
    return (this.#borrower ?? this.#history).canRedo;
  }

  /** Counts the loads up to the present step, so it tells which scene an undo or a redo has gone to. */
  get load(): number {
    return this.#history.present.version.loads;
  }

  async undo(): Promise<void> {
    return this.#borrower ? this.#borrower.undo() : this.#travel('undo', 'redo');
  }

  async redo(): Promise<void> {
    return this.#borrower ? this.#borrower.redo() : this.#travel('redo', 'undo');
  }

  /** Until `signal` aborts, the keys and buttons go through these steps. Returns what to call when they have changed. */
  lendTo(steps: Steps, signal: AbortSignal): () => void {
    const tell = () => void this.dispatchEvent(new Event('change'));
    this.#borrower = steps;
    signal.addEventListener('abort', () => {
      this.#borrower = undefined;
      tell();
    });
    tell();
    return tell;
  }

  /** Makes an edit that follows from the last step, and is undone with it. */
  async amend(pointer: string, value: unknown): Promise<void> {
    this.#amending = pointer;
    await this.#ocean.set(pointer, value).finally(() => {
      this.#amending = undefined;
    });
  }

  draftOf(owner: object): unknown {
    return this.#history.present.drafts.get(owner);
  }

  /** Makes a step of a draft, or extends that of the same gesture. */
  recordDraft(owner: object, draft: unknown, gesture?: unknown): void {
    this.#history.record(this.#withDraft(owner, draft), gesture);
    this.#tidy();
  }

  /** Changes a draft within the present step. `undefined` says that the scene now holds it. */
  amendDraft(owner: object, draft: unknown): void {
    this.#history.amend(this.#withDraft(owner, draft));
  }

  #withDraft(owner: object, draft: unknown): State {
    const { version, drafts } = this.#history.present;
    return { version, drafts: new Map(drafts).set(owner, draft) };
  }

  #capture(loads: number): Version {
    const checkpoint = this.#ocean.checkpoint();
    const text = JSON.stringify(this.#ocean.getScene({ data: false }));
    const files = JSON.stringify(checkpoint.stamps);
    const version = { checkpoint, text, files, assetBytes: this.#ocean.assetBytes, loads };
    this.#kept.add(version);
    return version;
  }

  #note(path: string, gesture: unknown): void {
    const history = this.#history;
    const { version: before, drafts } = history.present;
    const version = this.#capture(path === '' ? ++this.#loads : before.loads);
    if (path === this.#amending || this.completes?.(path)) history.amend({ version, drafts });
    else if (!isSame(version, before)) {
      history.record({ version, drafts }, gesture);
      // A drag that has come back to where it began, or was given up, is no step.
      const { previous } = history;
      if (previous?.drafts === drafts && isSame(previous.version, version)) history.dropLast();
    }
    this.#tidy();
  }

  #tidy(): void {
    const versions = () => new Set(this.#history.all.map(({ version }) => version));
    const weight = () => {
      const all = [...versions()];
      const files = new Map(all.map(({ files, assetBytes }) => [files, assetBytes]));
      return [...all.map(({ text }) => 2 * text.length), ...files.values()].reduce((sum, bytes) => sum + bytes, 0);
    };
    while (this.#history.all.length > 2 && this.#history.canUndo && weight() > MAX_KEPT_BYTES)
      this.#history.dropOldest();
    const needed = versions();
    for (const version of this.#kept) if (!needed.has(version)) version.checkpoint.free();
    this.#kept = needed;
    this.dispatchEvent(new Event('change'));
  }

  #travel(way: 'undo' | 'redo', back: 'undo' | 'redo'): Promise<void> {
    const travel = async () => {
      // Edits that are still queued come first.
      await this.#ocean.idle();
      const from = this.#history.present;
      this.#history[way]();
      if (this.#history.present === from) return;
      await this.#restore(from.version, this.#history.present.version).catch((error) => {
        this.#history[back]();
        notice.error(error);
      });
      this.dispatchEvent(new Event('travel'));
      this.dispatchEvent(new Event('change'));
    };
    this.#travels = this.#travels.then(travel);
    return this.#travels;
  }

  async #restore(from: Version, to: Version): Promise<void> {
    if (from === to) return;
    const path = whereDiffer(parseScene(from.text), parseScene(to.text));
    const restored = this.#ocean.restore(to.checkpoint, { restart: from.loads !== to.loads, path });
    // The next undo need not wait for a river to be baked.
    await Promise.race([restored, this.#ocean.idle().then(() => new Promise((resolve) => setTimeout(resolve)))]);
  }
}
