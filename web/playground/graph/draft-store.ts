// What the graph editor holds beside the scene: graphs that do not compile yet, the kernel, and what a graph replaced.
// It is part of each step of undo, and is stored with the work, so it is here whether or not the editor has been loaded.
import type { Ocean } from '../../index.ts';
import { Undo } from '../history/undo.ts';
import type { Workspace } from '../workspace.ts';
import type { Graph } from './model/graph.ts';
import type { Owner } from './owner.ts';

interface KeptDraft {
  /** The version that the scene does not hold. */
  graph?: Graph | undefined;
  displaced?: Owner | undefined;
}

/** By the key of a place. It is replaced, never changed in place. */
export type KeptDrafts = Readonly<Record<string, KeptDraft>>;

export const KERNEL = 'kernel';
const NONE: KeptDrafts = {};

export const waterKeys = (ocean: Ocean): string[] => ocean.resolved.water.map(({ id }) => `water/${id}`);

/** Fires `change` when the editor has changed a draft. */
export class DraftStore extends EventTarget {
  static readonly #all = new WeakMap<Ocean, DraftStore>();

  readonly #history: Undo;

  /** Make it after the ocean's `Undo`, whose steps it completes. */
  constructor(workspace: Workspace) {
    super();
    const { ocean } = workspace;
    const history = Undo.of(ocean);
    this.#history = history;
    DraftStore.#all.set(ocean, this);
    let before = { load: history.load, keys: waterKeys(ocean) };
    ocean.addEventListener('change', ({ detail }) => {
      const [{ load, keys }, now] = [before, { load: history.load, keys: waterKeys(ocean) }];
      before = now;
      if (detail.restored) return;
      if (load !== now.load) this.#rekey((key) => (key === KERNEL ? key : undefined));
      else {
        const isRenaming = /^\/water\/\d+\/(id|type)$/.test(detail.path);
        const gone = keys.filter((key) => !now.keys.includes(key));
        this.#rekey((key) => (!gone.includes(key) ? key : isRenaming ? now.keys[keys.indexOf(key)] : undefined));
      }
    });
  }

  static of(ocean: Ocean): DraftStore {
    return DraftStore.#all.get(ocean) as DraftStore;
  }

  get all(): KeptDrafts {
    return (this.#history.draftOf(this) as KeptDrafts | undefined) ?? NONE;
  }

  /** Whether a graph of the scene has edits that the scene does not hold. */
  get hasUnfinished(): boolean {
    return Object.entries(this.all).some(([key, { graph }]) => graph && key !== KERNEL);
  }

  /** Makes a step of undo, or extends that of the same gesture. */
  record(key: string, graph: Graph, gesture?: unknown): void {
    this.#history.recordDraft(this, this.#with(key, { graph }), gesture);
    this.dispatchEvent(new Event('change'));
  }

  /** Changes a draft within the present step. */
  amend(key: string, changes: KeptDraft): void {
    this.#history.amendDraft(this, this.#with(key, changes));
    this.dispatchEvent(new Event('change'));
  }

  /** Takes up those of stored work, as its scene is loaded. */
  adopt(drafts: KeptDrafts): void {
    this.#history.amendDraft(this, { ...this.all, ...drafts });
  }

  #with(key: string, changes: KeptDraft): KeptDrafts {
    const { [key]: before, ...others } = this.all;
    const draft = { ...before, ...changes };
    return draft.graph || draft.displaced ? { ...others, [key]: draft } : others;
  }

  /** A draft that gets no key is dropped from this step on, and so cannot pass to a later body of the same name. */
  #rekey(keyAfter: (key: string) => string | undefined): void {
    const entries = Object.entries(this.all);
    if (entries.every(([key]) => keyAfter(key) === key)) return;
    const kept = entries.map(([key, draft]) => [keyAfter(key), draft]).filter(([key]) => key !== undefined);
    this.#history.amendDraft(this, Object.fromEntries(kept));
  }
}
