// One record of the store, with the changes that are on their way to it.
import { paced } from '../shell/paced.ts';
import { writeJournal } from './journal.ts';
import { claim } from './locks.ts';
import { type AssetData, type Patch, type Work, writeWork } from './store.ts';

const REST_MS = 200;

export interface EntryListener {
  /** Its `failure` has come or gone. */
  onStatus(entry: Entry): void;
  /** The record has been removed, or the site's data cleared, so only a whole patch will do. */
  onMissing(entry: Entry): void;
}

function merged(earlier: Patch | undefined, later: Patch | undefined): Patch | undefined {
  if (!earlier || !later) return earlier ?? later;
  const assets = later.isWhole ? later.assets : [...new Map([...earlier.assets, ...later.assets])];
  return { fields: { ...earlier.fields, ...later.fields }, assets, isWhole: earlier.isWhole || later.isWhole };
}

export class Entry {
  readonly id: string;
  isEdited: boolean;
  thumbnail: string | undefined;
  /** Why the last write failed. */
  failure: unknown;
  readonly #listener: EntryListener;
  readonly #flushSoon = paced(() => this.flush(), REST_MS);
  #revision: number;
  #writing: Patch | undefined;
  #waiting: Patch | undefined;
  #writes = Promise.resolve();

  /** `stored` is a record that this tab has claimed. Without it, this is a new one. */
  constructor(listener: EntryListener, stored?: Work) {
    this.#listener = listener;
    this.id = stored?.id ?? crypto.randomUUID();
    this.isEdited = stored?.isEdited ?? false;
    this.thumbnail = stored?.thumbnail;
    this.#revision = stored?.revision ?? 0;
    if (!stored) void claim(this.id);
  }

  change(changed: Partial<Work>, assets: AssetData = [], isWhole = false): void {
    this.isEdited = changed.isEdited ?? this.isEdited;
    this.thumbnail = changed.thumbnail ?? this.thumbnail;
    const fields = { ...changed, id: this.id, revision: ++this.#revision };
    this.#waiting = merged(this.#waiting, { fields, assets, isWhole });
    this.#flushSoon();
  }

  /** Resolves when the changes so far are stored, or have failed to be. */
  flush(): Promise<void> {
    this.#writes = this.#writes.then(() => this.#write());
    return this.#writes;
  }

  /** For a page that may be about to go. False if its next visit would not find all of this. */
  secure(): boolean {
    const patch = merged(this.#writing, this.#waiting);
    if (!patch) return true;
    const isOnlyTheView = patch.fields.outline === undefined;
    return (writeJournal(patch) && this.failure === undefined) || isOnlyTheView;
  }

  async #write(): Promise<void> {
    const patch = this.#waiting;
    if (!patch) return;
    [this.#writing, this.#waiting] = [patch, undefined];
    const hadFailed = this.failure !== undefined;
    try {
      if (!(await writeWork(patch))) this.#listener.onMissing(this);
      this.failure = undefined;
    } catch (error) {
      this.failure = error ?? 'The write was aborted.';
      this.#waiting = merged(patch, this.#waiting);
    }
    this.#writing = undefined;
    if (hadFailed !== (this.failure !== undefined)) this.#listener.onStatus(this);
  }
}
