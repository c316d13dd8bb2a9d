// The JavaScript face of one engine viewer on one canvas.

import type { Graph, Scene } from '../generated/scene.d.ts';
import type { Pose, Viewer } from '../generated/spindrift.js';
import {
  baseUrlOf,
  checkDisturbance,
  checkHelm,
  checkId,
  checkOptions,
  checkPoint,
  checkQuality,
  checkSeconds,
  checkSelection,
  checkSpeed,
  checkThreads,
  checkTime,
  packPoints,
} from './arguments.ts';
import type { AssetSource } from './asset-source.ts';
import { Baking } from './baking.ts';
import { Bodies } from './bodies.ts';
import { CameraRig, type SceneCamera } from './camera-rig.ts';
import { Changes } from './changes.ts';
import { Checkpoint } from './checkpoint.ts';
import { attachControls } from './controls.ts';
import type { SharedDevice } from './device.ts';
import { importerCode } from './drafts.ts';
import { OceanError } from './errors.ts';
import type { Faults } from './faults.ts';
import { FrameLoop } from './frame-loop.ts';
import { graphText } from './graphs.ts';
import { handOn } from './hand.ts';
import { HullSolving } from './hull-solving.ts';
import { Picture } from './picture.ts';
import { Recovery } from './recovery.ts';
import { ResolvedScene } from './resolved.ts';
import { parseScene, sceneText, toJson } from './scene-text.ts';
import { type Moment, readMoment, sceneAt } from './snapshot.ts';
import { StepWatchers } from './step-watchers.ts';
import { Stepper } from './stepper.ts';
import { surveyed } from './survey.ts';
import { tap } from './tap.ts';
import { Touches } from './touches.ts';
import { Turns } from './turns.ts';
import type * as Api from './types.ts';
import { Upgrade } from './upgrade.ts';
import { fetchSignal } from './watcher.ts';

interface Setup extends Required<Pick<Api.OceanOptions, 'quality' | 'paused' | 'controls'>> {
  assets: AssetSource;
  /** Given for an ocean that draws only within a host's frames. It gets what makes those. */
  onHosted?: ((picture: Picture, loop: FrameLoop) => void) | undefined;
}

export class Ocean extends EventTarget {
  /** @internal What the engine makes of the scene. */
  readonly resolved = new ResolvedScene(() => this.#readable);
  /** @internal Each is called after every step. */
  readonly stepWatchers = new StepWatchers();
  readonly #canvas: HTMLCanvasElement;
  #viewer: Viewer;
  readonly #picture: Picture;
  readonly #loop: FrameLoop;
  readonly #rig: CameraRig;
  readonly #recovery: Recovery;
  readonly #turns: Turns;
  readonly #stepper: Stepper;
  readonly #changes: Changes;
  readonly #upgrade: Upgrade;
  readonly #bodies = new Bodies(() => this.#live);
  readonly #hulls = new HullSolving(() => this.#live);
  readonly #touches = new Touches(this);
  readonly #baking = new Baking(
    () => this.#live,
    (detail) => {
      if (detail.done === 1 || detail.cancelled) this.#loop.invalidate();
      this.dispatchEvent(new CustomEvent('progress', { detail }));
    },
  );
  /** Aborted on `destroy` or when no device is to be had, with the error that every later call gets. */
  readonly #life = new AbortController();
  #freed = false;
  #playing: boolean;
  #speed = 1;
  #stepping = false;
  #controls: Api.Controls = false;
  #controlsLife = new AbortController();

  /** Use `createOcean`. */
  constructor(canvas: HTMLCanvasElement, viewer: Viewer, shared: SharedDevice, faults: Faults, options: Setup) {
    super();
    const { signal } = this.#life;
    const redraw = () => this.#loop.invalidate();
    this.#canvas = canvas;
    this.#viewer = viewer;
    this.#playing = !options.paused;
    const onFrame = () => this.dispatchEvent(new Event('frame'));
    const owner = { viewer: () => this.#live, faults, redraw, onFrame, isHosted: options.onHosted !== undefined };
    this.#picture = new Picture(canvas, options.quality, owner, signal);
    this.#rig = new CameraRig(() => this.#viewer, this.#bodies, redraw);
    const onError = (error: OceanError) => {
      if (error.code === 'device-lost') this.#life.abort(error);
      this.dispatchEvent(new CustomEvent('error', { detail: error }));
    };
    this.#loop = new FrameLoop(
      {
        canDraw: () => this.#picture.isVisible && !this.#recovery.underWay && !this.#picture.isHeld,
        isMoving: () => this.#playing && !this.#stepping && !this.#changes.isLoading,
        isSharingGpu: () => this.#baking.isRunning,
        advance: (seconds) => {
          this.#hulls.run().catch(() => {}); // It has been destroyed.
          void this.#touches.during(this.#viewer, () => this.stepWatchers.advance(this.#viewer, seconds * this.#speed));
          this.#rig.keepUp();
          this.#recovery.rememberSometimes();
          this.dispatchEvent(new Event('advance'));
        },
        canRefine: () => !this.#stepping && !this.#changes.isLoading && this.#viewer.canRefine(),
        draw: (wanted) => this.#picture.draw(wanted),
        onTiming: (timing) => this.#picture.noteTiming(timing),
        onError: (error) => (error instanceof OceanError ? onError(error) : reportError(error)),
      },
      signal,
    );
    this.controls = options.controls;
    options.onHosted?.(this.#picture, this.#loop);

    const onMoved = (next: SharedDevice) => {
      faults.moveTo(next);
      this.#changes.holdTimeForBakes();
      redraw();
      this.dispatchEvent(new Event('recover'));
    };
    this.#recovery = new Recovery(shared, { viewer: () => this.#viewer, onMoved, onError }, signal);
    signal.addEventListener('abort', () => this.#controlsLife.abort());
    const report = (detail: Api.Progress) => this.dispatchEvent(new CustomEvent('progress', { detail }));
    this.#turns = new Turns(() => this.#live, this.#baking, this.#recovery, { signal, report });
    this.#stepper = new Stepper({
      viewer: () => this.#live,
      recovery: this.#recovery,
      watchers: this.stepWatchers,
      touches: this.#touches,
      onAdvance: () => this.dispatchEvent(new Event('advance')),
    });
    this.#upgrade = new Upgrade({
      canvas,
      viewer: () => this.#live,
      assets: () => this.#changes.assets,
      faults,
      recovery: this.#recovery,
      watcher: this.#turns.watcher,
      onUpgraded: (next) => {
        this.#viewer = next;
        redraw();
      },
    });
    this.#changes = new Changes(
      {
        viewer: () => this.#live,
        isPlaying: () => this.#playing,
        redraw,
        events: this,
        watcher: this.#turns.watcher,
        baking: this.#baking,
        bodies: this.#bodies,
        faults,
        recovery: this.#recovery,
        resolved: this.resolved,
        rig: this.#rig,
        stepper: this.#stepper,
        upgrade: this.#upgrade,
      },
      options.assets,
    );
    void this.#turns.take(() => this.#changes.followOn(viewer.followedAtFirst())).catch(() => {}); // It has been destroyed.
    redraw();
  }

  override addEventListener<K extends keyof Api.OceanEvents>(
    type: K,
    listener: (event: Api.OceanEvents[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...listening: Parameters<EventTarget['addEventListener']>): void;
  override addEventListener(...listening: Parameters<EventTarget['addEventListener']>): void {
    this.#touches.noteListener(listening[0], listening[1], true);
    super.addEventListener(...listening);
  }

  override removeEventListener(...listening: Parameters<EventTarget['removeEventListener']>): void {
    this.#touches.noteListener(listening[0], listening[1], false);
    super.removeEventListener(...listening);
  }

  /** The scene as it was written. Playing and orbiting never change it. `data: false` leaves its assets' data empty. */
  getScene(options: { data?: boolean } = {}): Scene {
    checkOptions('getScene', options, ['data']);
    return parseScene((options.data ?? true) ? this.#readable.scene() : this.#readable.outline());
  }

  /** A scene that opens as what is on screen: from this viewpoint, at this time, with each object as it is now. */
  snapshot(): Promise<Scene> {
    return this.#turns.read(async () => sceneAt(this.getScene(), await this.#readMoment()));
  }

  /** @internal What a snapshot adds to the scene. */
  moment(): Promise<Moment> {
    return this.#turns.read(() => this.#readMoment());
  }

  /** @internal Goes to a moment. The scene does not change. */
  async resume(moment: Moment): Promise<void> {
    // A moment alone has no object to follow.
    const text = toJson({ ...moment, camera: { ...moment.camera, follow: undefined } }, '');
    return this.#jump(async (viewer) => {
      viewer.resume(viewer.draft(text));
      this.#bodies.sceneChanged(true);
      this.#rig.tether(moment.camera?.follow);
      await this.#changes.followOn(moment.snapshot?.follow);
    });
  }

  /** The size of the files that the scene holds as data. */
  get assetBytes(): number {
    return this.#readable.assetBytes();
  }

  /** Starts over with this scene, at its `time`. */
  async setScene(scene: Api.SceneSource, options?: Api.SceneOptions): Promise<void> {
    checkOptions('setScene', options, ['baseUrl']);
    this.#turns.overtake();
    const text = sceneText(scene, fetchSignal(this.#turns.signals));
    text.catch(() => {}); // Reported when its turn comes.
    return this.#turns.change(async () => this.#changes.load(await text, baseUrlOf(options)));
  }

  /** A live edit at a JSON Pointer: nothing restarts. `undefined` removes the field, and `/time` scrubs. */
  async set(pointer: string, value: unknown): Promise<void> {
    if (typeof pointer !== 'string') throw new OceanError('invalid-argument', 'Expected a JSON Pointer, like "/seed".');
    const json = value === undefined ? undefined : toJson(value, pointer);
    return this.#turns.change(() => this.#changes.edit(pointer, (draft) => draft.set(pointer, json)));
  }

  /** The scene as it is now, to come back to. */
  checkpoint(): Checkpoint {
    return new Checkpoint(this.#readable.snapshotDocument(), this.#changes.assets);
  }

  /** Goes back to a checkpoint, and reads no file again. */
  async restore(checkpoint: Checkpoint, options: Api.RestoreOptions = {}): Promise<void> {
    checkOptions('restore', options, ['restart', 'path']);
    const [draft, wanted] = [Checkpoint.draftOf(checkpoint), { ...options }];
    if (wanted.restart) this.#turns.overtake();
    return this.#turns.change(() => this.#changes.restore(draft, checkpoint.assets, wanted));
  }

  /** Resolves when the calls before it have taken effect. It waits for no bake. */
  idle(): Promise<void> {
    return this.#turns.take(() => {});
  }

  /** Gives up the long tasks of earlier calls. Those that bake resolve, and those that read a file or step are refused. */
  cancel(): void {
    if (this.#life.signal.aborted) return;
    this.#turns.cancel();
    this.#loop.invalidate();
  }

  /** Applies a scene file, a buoy's spectrum, a mesh, a heightmap or a panorama. Files that belong together go in one call. */
  importFile(files: File | Iterable<File>, options?: Api.ImportOptions): Promise<Api.ImportResult> {
    return this.#turns.change(async () => {
      await this.#upgrade.run();
      const { importFiles } = await importerCode(this.#turns.watcher);
      return importFiles(files, options, {
        watcher: this.#turns.watcher,
        outline: () => parseScene(this.#live.outline()),
        resolved: this.resolved,
        load: (text) => this.#changes.load(text, baseUrlOf()),
        edit: (pointer, edit) => this.#changes.edit(pointer, edit),
        look: (ask) => this.#recovery.retried(() => ask(this.#live, this.#rig.camera)),
      });
    });
  }

  /** Water time, in seconds. */
  get time(): number {
    return this.#readable.time();
  }

  /** Goes to another time. The scene does not change, and bodies carry on from where they are. */
  async seek(time: number): Promise<void> {
    checkTime(time);
    return this.#jump((viewer) => viewer.seek(time));
  }

  /** Starts the time and the bodies over. */
  restart(): Promise<void> {
    return this.#jump((viewer) => {
      viewer.restart();
      this.#bodies.sceneChanged(true);
    });
  }

  /** Seconds of water time in a real second of playing. The steps keep their length, so the physics stays the same. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = checkSpeed(speed);
  }

  /** What its keyframes make of the number at a JSON Pointer now; undefined if it has none. */
  getKeyed(pointer: string): number | undefined {
    return this.#readable.keyedValue(String(pointer));
  }

  get paused(): boolean {
    return !this.#playing;
  }

  play(): void {
    if (this.#playing || this.#life.signal.aborted) return;
    this.#playing = true;
    this.#loop.invalidate();
    this.dispatchEvent(new Event('play'));
  }

  pause(): void {
    if (!this.#playing || this.#life.signal.aborted) return;
    this.#playing = false;
    this.#viewer.settle();
    void this.#recovery.remember();
    this.#loop.invalidate();
    this.dispatchEvent(new Event('pause'));
  }

  /** Runs the nearest whole number of fixed steps, and draws nothing. The remainder counts toward the next call. */
  step(seconds: number): Promise<void> {
    const { signal } = this.#turns.signals;
    return this.#turns.whenBaked(async () => {
      this.#stepping = true;
      try {
        const length = checkSeconds(seconds);
        await surveyed(() => this.#live);
        await this.#hulls.run();
        await this.#stepper.run(length, signal);
        await this.#recovery.retried(() => this.#rig.catchUp());
      } finally {
        this.#stepping = false;
        if (this.#playing) this.#loop.invalidate();
      }
    });
  }

  /** Draws one frame, and resolves when the GPU is done. A `still` is the mean of many, as a screenshot is. */
  async render(given: Api.RenderOptions = {}): Promise<void> {
    checkOptions('render', given, ['still']);
    const wanted = given.still ? 'still' : 'whole';
    return this.#turns.whenDrawable(async () => {
      await surveyed(() => this.#live);
      await this.#loop.drawWhole(wanted);
    });
  }

  /** Draws a still without the selection, at a given size or the canvas's full one, and gives it as a PNG. */
  async screenshot(given: Api.ScreenshotOptions = {}): Promise<Blob> {
    checkOptions('screenshot', given, ['width', 'height', 'quality']);
    const options = { ...given };
    return this.#turns
      .whenDrawable(async () => {
        await surveyed(() => this.#live);
        return this.#picture.capture(options);
      })
      .then((blob) => {
        if (!blob) throw new OceanError('gpu-error', 'The browser could not read the canvas.');
        return blob;
      });
  }

  /** Does one entry of `disturbances` to the water now, whatever its `time`. The scene does not change. */
  async disturb(disturbance: Api.Disturbance): Promise<void> {
    const json = toJson(checkDisturbance(disturbance), '');
    return this.#turns.change(async () => {
      await this.#upgrade.ifNeeded(() => this.#live.disturb(json));
      this.#loop.invalidate();
    });
  }

  async sampleWater(points: readonly Api.GroundPoint[]): Promise<Api.WaterSample[]> {
    const packed = packPoints(points);
    return this.#turns.read(() => this.#live.sampleWater(packed), { needsBakes: true });
  }

  async sampleTerrain(points: readonly Api.GroundPoint[]): Promise<Api.TerrainSample[]> {
    const packed = packPoints(points);
    return this.#turns.read(() => this.#live.sampleTerrain(packed));
  }

  /** Runs a graph once on each thread, and gives the arrays that it wrote, by name. */
  async runGraph(graph: Graph | string, options: { threads: number }): Promise<Record<string, Float32Array>> {
    checkOptions('runGraph', options, ['threads']);
    const [text, threads] = [graphText(graph), checkThreads(options?.threads)];
    const upgraded = this.#turns.change(() => this.#upgrade.run());
    const [, arrays] = await Promise.all([upgraded, this.#turns.read(() => this.#live.runGraph(text, threads))]);
    return Object.fromEntries(arrays);
  }

  getObjects(): Promise<Api.ObjectState[]> {
    return this.#turns.read(() => this.#live.objects());
  }

  /** One object as the last step left it, which is cheap enough to ask in every frame. Null if there is none. */
  getPose(id: string): Promise<Pose | null> {
    return this.#turns.read(() => this.#live.pose(checkId(id)));
  }

  /** What is drawn at a point of the canvas, in CSS pixels from its top left corner; `null` for the sky. */
  async pick(x: number, y: number): Promise<Api.Picked | null> {
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw new OceanError('invalid-argument', 'Expected x and y in pixels.');
    return this.#turns.read(() => this.#picture.pick(x, y));
  }

  /** Where a point is drawn, in CSS pixels from the canvas's top left corner; `null` behind the camera. It undoes `pick`. */
  project(point: Api.Vector): [x: number, y: number] | null {
    return this.#picture.project(checkPoint(point));
  }

  /** Highlights a water body or an object; null highlights nothing. The scene does not change. */
  async select(thing: Api.Selected | Api.Picked | null): Promise<void> {
    const wanted = checkSelection(thing);
    return this.#turns.take(() => {
      const isWater = wanted?.kind === 'water';
      if (!this.#live.select(isWater, wanted?.id)) {
        throw new OceanError('invalid-argument', `There is no ${isWater ? 'water body' : 'object'} "${wanted?.id}".`);
      }
      this.#loop.invalidate();
    });
  }

  get selected(): Api.Selected | null {
    return this.#readable.selected() ?? null;
  }

  /** The bounds and the sockets of an object's shape, of any type. Null if there is no such object. */
  describeMesh(id: string): Api.MeshDescription | null {
    return this.#readable.describeMesh(checkId(id)) ?? null;
  }

  /** The ids of the objects that can be driven. */
  getBoats(): string[] {
    return [...this.#bodies.boats];
  }

  /** Takes the helm of one boat. With null for either, the scene has it again. */
  async drive(id: string | null, helm: Partial<Api.Helm> | null = {}): Promise<void> {
    const boat = id === null || helm === null ? undefined : checkId(id);
    const levers = checkHelm(helm ?? {});
    return this.#turns.take(() => this.#bodies.drive(boat, levers));
  }

  /** Makes the camera keep up with an object; null leaves it where it is. */
  follow(id: string | null): Promise<void> {
    return this.#turns.take(async () => {
      await this.#recovery.retried(() => this.#rig.follow(id === null ? null : checkId(id)));
      if (!this.#playing) await this.#recovery.retried(() => this.#rig.catchUp());
    });
  }

  get following(): string | null {
    return this.#rig.following;
  }

  /** Takes hold of an object at a point in the world, as if by a spring. */
  async grab(id: string, point: Api.Vector): Promise<void> {
    const at = checkPoint(point);
    return this.#turns.take(() => this.#recovery.retried(() => this.#bodies.grab(checkId(id), at)));
  }

  /** Pulls what is held toward a point. */
  async drag(point: Api.Vector): Promise<void> {
    const target = checkPoint(point);
    return this.#turns.take(() => this.#bodies.drag(target));
  }

  /** Lets go. The object keeps its velocity, so this throws it. */
  release(): Promise<void> {
    return this.#turns.take(() => this.#bodies.release());
  }

  /** Where the camera is now, which after orbiting is not where the scene put it. */
  getCamera(): Api.Camera {
    if (this.#freed) this.#life.signal.throwIfAborted();
    return this.#rig.camera;
  }

  /** Passes are timed from the first call on, where the GPU can. */
  stats(): Api.Stats {
    this.#picture.isTimedForUser = true;
    return { frameMs: this.#loop.frameMs, ...this.#readable.stats() };
  }

  get quality(): Api.Quality {
    return this.#picture.quality;
  }

  set quality(quality: Api.Quality) {
    this.#picture.quality = checkQuality(quality);
  }

  get controls(): Api.Controls {
    return this.#controls;
  }

  set controls(controls: Api.Controls) {
    this.#controls = controls;
    this.#controlsLife.abort();
    if (!controls || this.#life.signal.aborted) return;
    this.#controlsLife = new AbortController();
    const hand = handOn(this, this.#canvas, () => this.#bodies.movable);
    // It fails only when the ocean or the device has gone, which has its own report.
    const onTap = (x: number, y: number) => tap(this, x, y).catch(() => {});
    attachControls(this.#canvas, this.#rig, { hand, onTap }, controls === 'greedy', this.#controlsLife.signal);
  }

  /** Frees the GPU's memory and lets go of the canvas. */
  destroy(): void {
    if (this.#freed) return;
    this.#freed = true;
    this.#life.abort(new OceanError('destroyed', 'This ocean has been destroyed.'));
    this.#viewer.free();
  }

  /** @internal For Spindrift's own instruments, which read the engine out of turn. */
  get engine(): Viewer {
    return this.#live;
  }

  /** @internal Where the scene's assets come from, and the files that have come. */
  get assetSource(): AssetSource {
    return this.#changes.assets;
  }

  /** @internal The view on screen, as a scene would have it. */
  get sceneCamera(): SceneCamera {
    return this.#rig.sceneCamera;
  }

  /** @internal Moves the view as the controls would. The scene does not change. */
  moveCamera(camera: Api.Camera): void {
    this.#rig.move(() => camera);
  }

  /** The viewer, for work that needs the GPU. */
  get #live(): Viewer {
    this.#life.signal.throwIfAborted();
    return this.#viewer;
  }

  /** The viewer, for what outlasts the device: a lost GPU must not take the user's scene with it. */
  get #readable(): Viewer {
    return this.#freed ? this.#live : this.#viewer;
  }

  #readMoment(): Promise<Moment> {
    return readMoment(this.#live, this.#rig.sceneCamera, this.#rig.following);
  }

  #jump(move: (viewer: Viewer) => unknown): Promise<void> {
    return this.#turns.change(() => this.#changes.jump(move));
  }
}
