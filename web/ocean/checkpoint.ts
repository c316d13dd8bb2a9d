// A scene as it once was. It shares its files and models with the ocean, so it costs only the scene's text.
import type { DocumentSnapshot, Draft } from '../generated/spindrift.js';
import type { AssetSource } from './asset-source.ts';
import { OceanError } from './errors.ts';

export class Checkpoint {
  /** What the relative addresses of its assets start from. */
  readonly baseUrl: string;
  /** @internal */
  readonly assets: AssetSource;
  /** For each asset that has data, a number that no other data has while this checkpoint is kept. */
  readonly stamps: Readonly<Record<string, number>>;
  #kept: DocumentSnapshot | undefined;

  /** Use `ocean.checkpoint()`. */
  constructor(kept: DocumentSnapshot, assets: AssetSource) {
    this.#kept = kept;
    this.baseUrl = assets.baseUrl;
    this.assets = assets;
    this.stamps = kept.stamps();
  }

  /** An asset's base64. */
  data(name: string): string | undefined {
    return this.#live.data(name);
  }

  /** Lets go of its share in the files at once, which garbage collection would do late. */
  free(): void {
    this.#kept?.free();
    this.#kept = undefined;
  }

  static draftOf(checkpoint: Checkpoint): Draft {
    if (!(checkpoint instanceof Checkpoint)) throw new OceanError('invalid-argument', 'Expected a checkpoint.');
    return checkpoint.#live.draft();
  }

  get #live(): DocumentSnapshot {
    if (this.#kept) return this.#kept;
    throw new OceanError('invalid-argument', 'This checkpoint has been freed.');
  }
}
