// Takes a load, an edit or a jump in time to the viewer, and tells the parts of an ocean that follow the scene.
import type { Draft, Viewer } from '../generated/spindrift.js';
import { type AssetSource, assetSource } from './asset-source.ts';
import type { Baking } from './baking.ts';
import type { Bodies } from './bodies.ts';
import type { CameraRig } from './camera-rig.ts';
import { finished } from './device.ts';
import { complete } from './drafts.ts';
import type { Faults } from './faults.ts';
import type { Recovery } from './recovery.ts';
import type { ResolvedScene } from './resolved.ts';
import type { Stepper } from './stepper.ts';
import { surveyed } from './survey.ts';
import type { RestoreOptions } from './types.ts';
import type { Upgrade } from './upgrade.ts';
import type { Watcher } from './watcher.ts';

interface Owner {
  viewer(): Viewer;
  isPlaying(): boolean;
  redraw(): void;
  events: EventTarget;
  watcher: Watcher;
  baking: Baking;
  bodies: Bodies;
  faults: Faults;
  recovery: Recovery;
  resolved: ResolvedScene;
  rig: CameraRig;
  stepper: Stepper;
  upgrade: Upgrade;
}

type Cause = { restored: true };

const isOfCamera = (pointer: string) => /^\/camera(\/|$)/.test(pointer);

/** Its caller holds the turn. */
export class Changes {
  /** Where the present scene's assets come from. */
  assets: AssetSource;
  readonly #owner: Owner;
  #loads = 0;

  constructor(owner: Owner, assets: AssetSource) {
    this.#owner = owner;
    this.assets = assets;
  }

  /** Whether a load's bakes are under way. Time waits for them, so that a scene always starts alike. */
  get isLoading(): boolean {
    return this.#loads > 0;
  }

  async edit(pointer: string, edit: (draft: Draft) => void): Promise<void> {
    const { viewer, watcher, recovery, stepper, upgrade, isPlaying } = this.#owner;
    const draft = await upgrade.ifNeeded(() => complete(viewer().draft(), this.assets, watcher, edit));
    // A river's flow needs to know where a body is fixed.
    if (pointer.endsWith('/fixed')) await recovery.remember();
    if (pointer === '/time') stepper.forgetRemainder();
    viewer().edit(draft, pointer, isPlaying());
    this.#tell(pointer, isOfCamera(pointer));
    await this.followOn();
  }

  async load(text: string, baseUrl: string): Promise<void> {
    const assets = assetSource(baseUrl);
    await this.#start(await complete(await this.#draftOf(text), assets, this.#owner.watcher), assets);
  }

  async restore(kept: Draft, assets: AssetSource, { restart, path = '' }: RestoreOptions): Promise<void> {
    const { viewer, watcher, recovery, isPlaying } = this.#owner;
    const isOwn: boolean = kept instanceof recovery.shared.engine.Draft;
    const draft = isOwn ? kept : await this.#draftOf(kept.scene()).finally(() => kept.free());
    await complete(draft, assets, watcher);
    if (restart) return this.#start(draft, assets, { restored: true });
    viewer().restore(draft, isPlaying());
    this.assets = assets;
    this.#tell(path, isOfCamera(path), { restored: true });
    await this.followOn();
  }

  async jump(move: (viewer: Viewer) => unknown): Promise<void> {
    const { viewer, stepper, redraw, events } = this.#owner;
    await move(viewer());
    await this.followOn();
    stepper.forgetRemainder();
    redraw();
    events.dispatchEvent(new Event('seek'));
  }

  /** Follows a body from where the camera is; or with none, goes to the one that the scene's camera follows. */
  async followOn(id?: string | null): Promise<void> {
    const { recovery, rig } = this.#owner;
    if (typeof id === 'string') await recovery.retried(() => rig.followOn(id));
    else if (rig.isTethered) await recovery.retried(() => rig.catchUp());
  }

  holdTimeForBakes(): void {
    const { viewer, baking, isPlaying, redraw } = this.#owner;
    this.#loads++;
    const start = () => {
      this.#loads--;
      if (isPlaying()) redraw();
    };
    // The shore's flow is planned from the land's survey.
    baking
      .run()
      .then(() => surveyed(viewer))
      .then(start, start);
  }

  #draftOf(text: string): Promise<Draft> {
    return this.#owner.upgrade.ifNeeded(() => this.#owner.viewer().draft(text));
  }

  async #start(draft: Draft, assets: AssetSource, cause?: Cause): Promise<void> {
    const { viewer, faults, stepper } = this.#owner;
    faults.during(() => viewer().load(draft));
    stepper.forgetRemainder();
    this.assets = assets;
    this.holdTimeForBakes();
    this.#tell('', true, cause);
    await this.followOn(viewer().followedAtFirst());
    await surveyed(viewer);
    await finished(viewer());
  }

  #tell(path: string, placedCamera: boolean, cause?: Cause): void {
    const { resolved, bodies, rig, redraw, events } = this.#owner;
    resolved.sceneChanged();
    bodies.sceneChanged(path === '');
    rig.sceneChanged(placedCamera);
    redraw();
    events.dispatchEvent(new CustomEvent('change', { detail: { path, ...cause } }));
  }
}
