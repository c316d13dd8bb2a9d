// Keeps this tab's scene in the browser's store, so that a reload brings it back.
//
// The address bar's history entry names the record. A reload keeps that entry, while a pasted link makes a new one.
import type { Checkpoint, Ocean } from '../../index.ts';
import { describeError } from '../../ocean/errors.ts';
import { notice } from '../../pages/notice.ts';
import type { Opening } from '../../pages/open-page.ts';
import { forgetOldWork, lockOf, readWork, writeWork } from './store.ts';

const REST_MS = 200;

const namedId = (): string | undefined => history.state?.work;

/** What this tab held before it was reloaded. */
export async function reloadedWork(): Promise<Opening | undefined> {
  const id = namedId();
  try {
    const work = id === undefined ? undefined : await readWork(id);
    if (id !== undefined && !work && !location.hash) throw new Error('The browser no longer has it.');
    return work && { scene: work.text, baseUrl: work.baseUrl };
  } catch (error) {
    notice.error(`Your unsaved work could not be brought back. ${describeError(error)}`);
    return undefined;
  }
}

/** Holds a record for as long as the page lives. A duplicated tab names one that is held, and so gets its own. */
function claim(id: string): Promise<string> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null) => {
      resolve(lock ? id : claim(crypto.randomUUID()));
      return lock && new Promise(() => {});
    };
    navigator.locks.request(lockOf(id), { ifAvailable: true }, hold).catch(() => resolve(crypto.randomUUID()));
  });
}

/** Fires `change` when `mark` has changed. */
export class Keeper extends EventTarget {
  readonly #ocean: Ocean;
  readonly #claimed = claim(namedId() ?? crypto.randomUUID());
  /** Kept so that the stamps of its assets stay theirs. */
  #stored: Checkpoint | undefined;
  #isEdited = namedId() !== undefined;
  #isStale = false;
  #isWriting = false;
  /** Writing, or resting between writes. */
  #isBusy = false;
  #hasFailed = false;
  #id: string | undefined;

  constructor(ocean: Ocean) {
    super();
    this.#ocean = ocean;
    ocean.addEventListener('change', ({ detail }) => {
      this.#isEdited = detail.path !== '' || detail.restored === true || ocean.assetBytes > 0;
      this.#store();
    });
    const named = namedId();
    void this.#claimed.then((id) => {
      this.#id = id;
      const isDuplicate = named !== undefined && named !== id;
      // An edit that came before the claim has left the history entry without its mark.
      if (!isDuplicate && !this.#isStale) return;
      this.#store();
      this.dispatchEvent(new Event('change'));
    });
  }

  /** What the address bar's history entry should hold, for a reload to find the work. */
  get mark(): { work: string } | null {
    return this.#id === undefined || this.#hasFailed ? null : { work: this.#id };
  }

  /** Whether the store holds the scene as it is now. */
  get isKept(): boolean {
    return !(this.#isStale || this.#isWriting || this.#hasFailed);
  }

  async #store(): Promise<void> {
    this.#isStale = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    const id = await this.#claimed;
    while (this.#isStale) {
      [this.#isStale, this.#isWriting] = [false, true];
      const hadFailed = this.#hasFailed;
      try {
        await this.#write(id);
        this.#hasFailed = false;
      } catch (error) {
        if (!hadFailed) notice.append(explain(error));
        this.#hasFailed = true;
      }
      this.#isWriting = false;
      if (hadFailed !== this.#hasFailed) this.dispatchEvent(new Event('change'));
      await new Promise((resolve) => setTimeout(resolve, this.#hasFailed ? 10 * REST_MS : REST_MS));
    }
    this.#isBusy = false;
  }

  async #write(id: string): Promise<void> {
    const [before, now] = [this.#stored, this.#ocean.checkpoint()];
    const scene = this.#ocean.getScene({ data: false });
    const names = Object.keys({ ...before?.stamps, ...now.stamps });
    const changed = names.filter((name) => before?.stamps[name] !== now.stamps[name]);
    const about = { id, title: scene.title ?? '', baseUrl: now.baseUrl, savedAt: Date.now(), isEdited: this.#isEdited };
    try {
      const data = new Map(changed.map((name) => [name, now.data(name)]));
      await writeWork({ ...about, outline: JSON.stringify(scene) }, data, !before);
    } catch (error) {
      now.free();
      throw error;
    }
    this.#stored = now;
    if (before) before.free();
    else forgetOldWork().catch(() => {}); // There is always a next time.
  }
}

function explain(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull
    ? 'The browser’s storage for this site is full'
    : 'The browser does not let this site store data';
  return `${cause}, so a reload brings back only what the address holds. Use File, Save to keep your work.`;
}
