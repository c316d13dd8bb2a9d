// Moves an ocean that began on the engine for open sea to the whole one, when a call first needs that.
import type { Viewer } from '../generated/spindrift.js';
import type { AssetSource } from './asset-source.ts';
import { finished, sharedDevice } from './device.ts';
import { complete } from './drafts.ts';
import type { Faults } from './faults.ts';
import type { Recovery } from './recovery.ts';
import { needsWholeEngine } from './wasm.ts';
import { unlessHung, type Watcher } from './watcher.ts';

interface Owner {
  canvas: HTMLCanvasElement;
  viewer(): Viewer;
  assets(): AssetSource;
  faults: Faults;
  recovery: Recovery;
  watcher: Watcher;
  onUpgraded(viewer: Viewer): void;
}

/** Open sea has no bodies and no bakes, so little else is lost. Its foam and clouds start as from a link. */
function carryOver(from: Viewer, to: Viewer): void {
  from.settle();
  to.seek(from.time());
  to.setCamera(from.camera());
  to.repeatDrops(from.addedDrops());
  to.select(true, from.selected()?.id);
}

/** Its caller holds the turn. If it fails, the ocean carries on as it was. */
export class Upgrade {
  readonly #owner: Owner;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** Does `work` again on the whole engine, if this one refuses it. */
  async ifNeeded<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!needsWholeEngine(error)) throw error;
    }
    await this.run();
    return work();
  }

  async run(): Promise<void> {
    const { canvas, viewer, assets, faults, recovery, watcher, onUpgraded } = this.#owner;
    if (recovery.shared.engine.isWhole) return;
    const [shared, draft] = await recovery.retried(async () => {
      const whole = await unlessHung(sharedDevice(), watcher);
      return [whole, await complete(new whole.engine.Draft(viewer().scene()), assets(), watcher)] as const;
    });
    const before = viewer();
    faults.moveTo(shared);
    const next = faults.during(() => new shared.engine.Viewer(shared.device, canvas, draft));
    carryOver(before, next);
    onUpgraded(next);
    recovery.watch(shared);
    // Its readbacks may still be on their way.
    void finished(before).finally(() => before.free());
    await recovery.underWay;
  }
}
