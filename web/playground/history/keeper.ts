// Keeps this tab's work in the browser's store.
//
// Each scene that is loaded gets a record of its own, which its edits then update. So whatever replaces a scene leaves
// that record as it was. The address bar's history entry names the record, which is how a reload, Back and Forward find it.
import type { Checkpoint, Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { DraftStore, type KeptDrafts } from '../graph/draft-store.ts';
import type { Workspace } from '../workspace.ts';
import { Entry, type EntryListener } from './entry.ts';
import { replayJournal } from './journal.ts';
import { claimedIds } from './locks.ts';
import { Moments } from './moments.ts';
import { type AssetData, askToPersist, forgetUnedited, type Work } from './store.ts';
import { Thumbnail } from './thumbnail.ts';
import { Undo } from './undo.ts';

/** A record whose scene is being loaded. */
export interface Arrival {
  work: Work;
  /** False if another tab has it, in which case edits go to a copy. */
  isClaimed: boolean;
}

interface Version {
  checkpoint: Checkpoint;
  title: string;
  outline: string;
  drafts: KeptDrafts;
  /** Equal for versions that are the same. */
  content: string;
}

function assetsChanged(now: Checkpoint, before?: Checkpoint): AssetData {
  const names = Object.keys({ ...before?.stamps, ...now.stamps });
  const changed = names.filter((name) => before?.stamps[name] !== now.stamps[name]);
  return changed.map((name) => [name, now.data(name) ?? null]);
}

/** Fires `change` after the work has changed or been replaced, and `status` when the store fails or recovers. */
export class Keeper extends EventTarget {
  readonly #workspace: Workspace;
  readonly #ocean: Ocean;
  readonly #history: Undo;
  readonly #drafts: DraftStore;
  readonly #moments: Moments;
  readonly #thumbnail: Thumbnail;
  readonly #entries = new Map<string, Entry>();
  /** By `Undo.load`, so that an undo across a load goes back to that scene's record. */
  readonly #entriesByLoad = new Map<number, Entry>();
  #load: number;
  /** The content that the present scene began with. Undefined if that was edited work already. */
  #unedited: string | undefined;
  #version: Version;
  /** What was there before the undos that have come since the last edit. */
  #undone: (Version & Pick<Work, 'thumbnail'>) | undefined;
  #arrival: Arrival | undefined;
  #hasWarned = false;

  readonly #listener: EntryListener = {
    onStatus: () => {
      this.#warn();
      this.dispatchEvent(new Event('status'));
    },
    onMissing: (entry) => entry === this.#entry && this.#store(entry, this.#version),
  };

  /** `arrival` is the record that the ocean was asked to start with. */
  constructor(workspace: Workspace, arrival?: Arrival) {
    super();
    const { ocean } = workspace;
    this.#workspace = workspace;
    this.#ocean = ocean;
    this.#history = Undo.of(ocean);
    this.#drafts = DraftStore.of(ocean);
    this.#load = this.#history.load;
    this.#arrival = arrival;
    this.#thumbnail = new Thumbnail(ocean, () => this.#storeThumbnail());
    this.#version = this.#begin();

    ocean.addEventListener('change', ({ detail }) => this.#update(detail));
    this.#drafts.addEventListener('change', () => this.#update({}));
    this.#history.addEventListener('travel', () => {
      if (this.#drafts.all !== this.#version.drafts) this.#update({ restored: true });
    });
    this.#moments = new Moments(ocean);
    // A phone may end a hidden page without another word.
    document.addEventListener('visibilitychange', () => document.hidden && this.secure());
    addEventListener('pagehide', () => this.secure());
    addEventListener('beforeunload', () => this.#moments.read());
    replayJournal()
      .then(claimedIds)
      .then(forgetUnedited)
      .catch(() => {}); // There is always a next time.
  }

  get id(): string {
    return this.#entry.id;
  }

  get isEdited(): boolean {
    return this.#entry.isEdited;
  }

  /** Whether the store has taken the last change to the present work that it was given. */
  get isStoring(): boolean {
    return this.#entry.failure === undefined;
  }

  /** Loads a record's scene, from this `text`, and carries on in that record. */
  async open(arrival: Arrival, text: string): Promise<void> {
    this.#arrival = arrival;
    try {
      await this.#ocean.setScene(text, { baseUrl: arrival.work.baseUrl });
    } finally {
      if (this.#arrival === arrival) this.#arrival = undefined;
    }
  }

  /** Resolves when the store has all that it can take. */
  async flush(): Promise<void> {
    await Promise.all([...this.#entries.values()].map((entry) => entry.flush()));
  }

  /** For a page that may be about to go. Gives the ids of the edited work that its next visit would not find whole. */
  secure(): string[] {
    this.#entry.change({ moment: this.#moments.now });
    return [...this.#entries.values()].filter((entry) => !entry.secure() && entry.isEdited).map(({ id }) => id);
  }

  get #entry(): Entry {
    return this.#entriesByLoad.get(this.#load) as Entry;
  }

  #update({ path, restored }: { path?: string; restored?: true }): void {
    const before = this.#version;
    const { load } = this.#history;
    // Loading the very scene that is there makes no step of undo, though it may be another record's.
    const isAnother = load !== this.#load || (path === '' && !restored && this.#arrived() !== undefined);
    if (isAnother) {
      this.#leave(load < this.#load);
      this.#load = load;
      this.#version = restored ? this.#return() : this.#begin();
    } else {
      this.#version = this.#capture();
      this.#store(this.#entry, this.#version, before);
      if (!restored) this.#forgetUndone();
      else this.#undone ??= { ...before, thumbnail: this.#entry.thumbnail };
    }
    if (before.checkpoint !== this.#undone?.checkpoint) before.checkpoint.free();
    this.#thumbnail.sceneChanged(isAnother);
    // The picture from before the first edit will do until there is a later one.
    if (!this.#entry.thumbnail) this.#storeThumbnail();
    if (this.isEdited) askToPersist();
    this.#warn();
    this.dispatchEvent(new Event('change'));
  }

  #capture(): Version {
    const { scene } = this.#workspace;
    const [checkpoint, outline, drafts] = [this.#ocean.checkpoint(), JSON.stringify(scene), this.#drafts.all];
    const graphs = Object.values(drafts).flatMap(({ graph }) => graph ?? []);
    const content = outline + JSON.stringify([checkpoint.stamps, graphs]);
    return { checkpoint, title: scene.title ?? '', outline, drafts, content };
  }

  /** The record that was asked for, if this is its scene and not one that overtook it or stands in for it. */
  #arrived(): Arrival | undefined {
    return this.#arrival && this.#arrival.work.outline === JSON.stringify(this.#workspace.scene)
      ? this.#arrival
      : undefined;
  }

  /** Finds or makes the record of a scene that has just been loaded. */
  #begin(): Version {
    const { work, isClaimed = false } = this.#arrived() ?? {};
    if (work) this.#arrival = undefined;
    if (work?.drafts) this.#drafts.adopt(work.drafts);
    // The ocean reports a lost device itself.
    if (work?.moment) this.#ocean.resume(work.moment).catch(() => {});
    const version = this.#capture();
    // A record that has missed a write is behind its entry, which must keep what it still has to store.
    const own = isClaimed && this.#entries.get(work?.id ?? '')?.failure === undefined ? work : undefined;
    const entry = this.#entries.get(own?.id ?? '') ?? this.#addEntry(own);
    this.#entriesByLoad.set(this.#load, entry);
    this.#unedited = own?.isEdited ? undefined : version.content;
    if (!own) this.#store(entry, version);
    return version;
  }

  /** Carries on in the record of the scene that an undo or a redo has brought back. */
  #return(): Version {
    const version = this.#capture();
    this.#unedited = this.isEdited ? undefined : version.content;
    this.#store(this.#entry, version);
    return version;
  }

  #leave(isByUndo: boolean): void {
    const moment = this.#moments.last;
    this.#entry.change({ moment });
    // To get back to the scene before, one has to undo every edit of this one. That is no wish to be rid of them.
    const undone = this.#undone;
    if (isByUndo && undone && undone.content !== this.#version.content && undone.content !== this.#unedited) {
      const copy = this.#addEntry();
      this.#store(copy, undone);
      copy.change({ moment, thumbnail: undone.thumbnail });
    }
    this.#forgetUndone();
  }

  #forgetUndone(): void {
    this.#undone?.checkpoint.free();
    this.#undone = undefined;
  }

  #addEntry(stored?: Work): Entry {
    const entry = new Entry(this.#listener, stored);
    this.#entries.set(entry.id, entry);
    return entry;
  }

  /** With `before`, only the files that differ from its are written. */
  #store(entry: Entry, { checkpoint, content, title, outline, drafts }: Version, before?: Version): void {
    const isEdited = content !== this.#unedited;
    const fields = { title, outline, drafts, baseUrl: checkpoint.baseUrl, savedAt: Date.now(), isEdited };
    entry.change(fields, assetsChanged(checkpoint, before?.checkpoint), !before);
  }

  #storeThumbnail(): void {
    const thumbnail = this.isEdited && this.#thumbnail.url;
    if (thumbnail) this.#entry.change({ thumbnail });
  }

  /** Once for each spell of failure, and only when there is something to lose. */
  #warn(): void {
    const failed = [...this.#entries.values()].find(({ failure, isEdited }) => failure !== undefined && isEdited);
    // It waits a task, since whoever made the change may clear the notice.
    if (failed && !this.#hasWarned) setTimeout(() => notice.append(explain(failed.failure)));
    this.#hasWarned = failed !== undefined;
  }
}

function explain(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull
    ? 'The browser’s storage for this site is full'
    : 'The browser does not let this site store data';
  const remedy = isFull ? ', or remove some of File, Earlier work' : '';
  return `${cause}, so a reload brings back only what the address holds. Use File, Save to keep your work${remedy}.`;
}
