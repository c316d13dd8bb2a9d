// The order of an ocean's calls, and what each kind of call waits for.
import type { Viewer } from '../generated/spindrift.js';
import type { Baking } from './baking.ts';
import { cancelled, rethrow } from './errors.ts';
import type { Recovery } from './recovery.ts';
import type { Watcher } from './watcher.ts';

export class Turns {
  /** For the files that the present change reads. */
  readonly watcher: Watcher;
  readonly #viewer: () => Viewer;
  readonly #baking: Baking;
  readonly #recovery: Recovery;
  #queue: Promise<unknown> = Promise.resolve();
  /** Aborted by `cancel`, for the calls that came before it. */
  #reading = new AbortController();
  /** Aborted by `overtake`, likewise. */
  #replaced = new AbortController();

  /** `life.signal` ends all reading, and `life.report` hears of its progress. */
  constructor(viewer: () => Viewer, baking: Baking, recovery: Recovery, life: Watcher) {
    this.#viewer = viewer;
    this.#baking = baking;
    this.#recovery = recovery;
    this.watcher = { signal: this.#reading.signal, report: life.report };
    life.signal.addEventListener('abort', () => this.#reading.abort(life.signal.reason));
  }

  /** For a call that is made now: `signal` aborts if it is cancelled, and `replaced` if a new scene follows it. */
  get signals(): Required<Pick<Watcher, 'signal' | 'replaced'>> {
    return { signal: this.#reading.signal, replaced: this.#replaced.signal };
  }

  /** Calls take effect in the order they were made, also when the caller does not wait for each. */
  take<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#recovery.underWay?.then(work) ?? work()).catch(rethrow);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Work that needs the water as the calls before it left it. */
  whenBaked<T>(work: () => T | Promise<T>): Promise<T> {
    return this.take(() => this.#baking.caughtUp().then(work));
  }

  /** Work that draws, and so can be done over on a new device. */
  whenDrawable<T>(work: () => Promise<T>): Promise<T> {
    return this.take(() => this.#recovery.retried(() => this.#baking.caughtUp().then(work)));
  }

  /** A change gives up its turn before it waits for the bakes that it asked for, so that a later one can replace them. */
  async change<T>(work: () => Promise<T>): Promise<T> {
    const { signals } = this;
    const { result, baked } = await this.take(async () => {
      Object.assign(this.watcher, signals);
      const asked = this.#viewer().bakesAsked();
      const result = await work();
      const hasBakes = this.#viewer().bakesAsked() !== asked;
      return { result, baked: hasBakes ? this.#recovery.retried(() => this.#baking.run()) : undefined };
    });
    await baked;
    return result;
  }

  /** A readback gives up its turn once it is submitted, so that polling never holds up an edit. */
  read<T>(submit: () => Promise<T>, { needsBakes = false } = {}): Promise<T> {
    const inTurn = <R>(work: () => R) => (needsBakes ? this.whenBaked(work) : this.take(work));
    const ask = async () => (await inTurn(() => ({ answer: submit() }))).answer;
    return this.#recovery.reasked(ask).catch(rethrow);
  }

  /** The calls so far wait for no bake and no hung host, since the next one makes that pointless. */
  overtake(): void {
    this.#baking.overtake(this.#queue);
    this.#replaced.abort();
    this.#replaced = new AbortController();
  }

  /** Gives up the files, the steps and the bakes of the calls so far. */
  cancel(): void {
    this.#reading.abort(cancelled());
    this.#reading = new AbortController();
    this.#viewer().cancelBakes();
    this.overtake();
    this.take(() => this.#viewer().cancelBakes()).catch(() => {});
  }
}
