// The camera, the time and the bodies, kept at hand: a page that is going, or a scene that has gone, cannot ask the GPU.
import type { Ocean } from '../../index.ts';
import { viewOf } from '../../ocean/links.ts';
import type { Moment } from '../../ocean/snapshot.ts';
import { paced } from '../shell/paced.ts';

const REST_MS = 500;
/** Reading thousands of bodies takes a frame's time, so it is done less often. */
const REST_MS_PER_BODY = 2;

export class Moments {
  readonly #ocean: Ocean;
  readonly #readSoon = paced(async () => {
    await this.read();
    const count = this.#read?.snapshot?.bodies?.length ?? 0;
    await new Promise((resolve) => setTimeout(resolve, REST_MS_PER_BODY * count));
  }, REST_MS);
  #view: Moment;
  #read: Moment | undefined;
  /** Counts the changes that make an earlier reading wrong, and not only late. */
  #upsets = 0;

  /** Make it after whatever wants the last moment of a scene that is being replaced, since listeners run in order. */
  constructor(ocean: Ocean) {
    this.#ocean = ocean;
    this.#view = viewOf(ocean);
    const update = (isUpset: boolean) => {
      this.#view = viewOf(ocean);
      if (isUpset) [this.#read, this.#upsets] = [undefined, this.#upsets + 1];
      this.#readSoon();
    };
    for (const type of ['frame', 'advance', 'pause']) ocean.addEventListener(type, () => update(false));
    ocean.addEventListener('seek', () => update(true));
    ocean.addEventListener('change', ({ detail }) => update(/^$|^\/objects/.test(detail.path)));
    this.#readSoon();
  }

  /** As of the ocean's last event. The bodies may be a little older. */
  get last(): Moment {
    return { ...this.#read, ...this.#view };
  }

  get now(): Moment {
    return { ...this.#read, ...viewOf(this.#ocean) };
  }

  async read(): Promise<void> {
    const upsets = this.#upsets;
    // The ocean reports a lost device itself.
    const moment = await this.#ocean.moment().catch(() => undefined);
    if (moment && upsets === this.#upsets) this.#read = moment;
  }
}
