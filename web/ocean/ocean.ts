// The JavaScript face of one engine viewer on one canvas.
import type { Graph, Scene } from '../generated/scene.d.ts';
import type { Draft, Viewer } from '../generated/spindrift.js';
import {
  baseUrlOf,
  checkBakeOptions,
  checkHelm,
  checkId,
  checkPoint,
  checkQuality,
  checkSeconds,
  checkSelection,
  checkSpeed,
  checkThreads,
  checkTime,
  packPoints,
} from './arguments.ts';
import { AutoQuality, type Rung } from './auto-quality.ts';
import { Baking, bakeFirst } from './baking.ts';
import { Bodies, type Pose } from './bodies.ts';
import { CameraRig } from './camera-rig.ts';
import { CanvasSize } from './canvas-size.ts';
import { Checkpoint } from './checkpoint.ts';
import { attachControls } from './controls.ts';
import { finished, type SharedDevice, sharedDevice } from './device.ts';
import { OceanError, rethrow } from './errors.ts';
import { applySea, readFiles } from './files.ts';
import { FrameLoop } from './frame-loop.ts';
import { graphText } from './graphs.ts';
import { handOn } from './hand.ts';
import { checkImportOptions } from './importer/options.ts';
import { cancelled, type Watcher } from './importer/run.ts';
import { complete } from './models.ts';
import { findPlace, freeId, meshAdder } from './new-mesh.ts';
import { terrainSetter } from './new-terrain.ts';
import { DEFAULT_PRESET } from './presets.ts';
import { Recovery } from './recovery.ts';
import { sceneText, toJson } from './scene-text.ts';
import { Touches } from './touches.ts';
import type * as Api from './types.ts';
import { loadEngine } from './wasm.ts';

const STEPS_PER_SECOND = 60;
/** Short enough that a slow GPU's watchdog stays quiet and the page stays alive. */
const STEPS_PER_CHUNK = 30;
/** A still camera needs two at most; one in fast flight would ask for new heights without end. */
const MOST_SURVEY_ROUNDS = 6;

export async function createOcean(canvas: HTMLCanvasElement, options: Api.OceanOptions = {}): Promise<Ocean> {
  const { scene = DEFAULT_PRESET, quality = 'auto', paused = false, controls = true, onProgress, signal } = options;
  checkQuality(quality);
  checkBakeOptions(options);
  const [shared, text] = await Promise.all([sharedDevice(), sceneText(scene)]);
  if (typeof canvas?.getContext !== 'function') throw new OceanError('invalid-argument', 'Expected a <canvas>.');
  const baseUrl = baseUrlOf(options);
  const report = (progress: Api.Progress) => {
    try {
      onProgress?.(progress);
    } catch (error) {
      reportError(error);
    }
  };
  const reading = new AbortController();
  const stopReading = () => reading.abort(cancelled());
  if (signal?.aborted) stopReading();
  signal?.addEventListener('abort', stopReading);
  const viewer = await loadEngine()
    .then(async ({ Draft, Viewer }) => {
      const draft = await complete(new Draft(text), baseUrl, { signal: reading.signal, report });
      return new Viewer(shared.device, canvas, draft);
    })
    .catch(rethrow)
    .finally(() => signal?.removeEventListener('abort', stopReading));
  await bakeFirst(viewer, signal, report).catch((error) => {
    viewer.free();
    throw error;
  });
  await surveyed(() => viewer);
  const ocean = new Ocean(canvas, viewer, shared, { quality, paused, controls, baseUrl });
  ocean.addEventListener('progress', ({ detail }) => report(detail));
  return ocean;
}

/** Waits until the engine has read back the land's heights that the next frame needs. */
async function surveyed(viewer: () => Viewer): Promise<void> {
  for (let round = 0; round < MOST_SURVEY_ROUNDS && !viewer().survey(); round++) await finished(viewer());
}

export class Ocean extends EventTarget {
  readonly #canvas: HTMLCanvasElement;
  readonly #viewer: Viewer;
  readonly #size: CanvasSize;
  readonly #loop: FrameLoop;
  readonly #rig: CameraRig;
  readonly #recovery: Recovery;
  readonly #bodies = new Bodies(() => this.#live);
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
  /** Aborted by `cancel`, for the calls that came before it. */
  #reading = new AbortController();
  /** For the files that the present change reads. */
  readonly #watcher: Watcher = {
    signal: this.#reading.signal,
    report: (detail) => this.dispatchEvent(new CustomEvent('progress', { detail })),
  };
  #freed = false;
  #baseUrl: string;
  #queue: Promise<unknown> = Promise.resolve();
  #playing: boolean;
  #speed = 1;
  #stepping = false;
  /** Loads whose bakes are not done. Time waits for them, so that a scene always starts alike. */
  #loads = 0;
  #quality: Api.Quality;
  #auto = new AutoQuality();
  #appliedLevel: Api.QualityLevel | undefined;
  #controls: Api.Controls = false;
  #controlsLife = new AbortController();

  /** Use `createOcean`. */
  constructor(
    canvas: HTMLCanvasElement,
    viewer: Viewer,
    shared: SharedDevice,
    options: Required<Omit<Api.OceanOptions, 'scene' | 'onProgress' | 'signal'>>,
  ) {
    super();
    const { signal } = this.#life;
    const redraw = () => this.#loop.invalidate();
    this.#canvas = canvas;
    this.#viewer = viewer;
    this.#baseUrl = String(options.baseUrl);
    this.#playing = !options.paused;
    this.#quality = options.quality;
    this.#size = new CanvasSize(canvas, redraw, signal);
    this.#rig = new CameraRig(viewer, this.#bodies, redraw);
    this.#loop = new FrameLoop(
      {
        isVisible: () => this.#size.visible && !this.#recovery.underWay,
        isMoving: () => this.#playing && !this.#stepping && this.#loads === 0,
        isSharingGpu: () => this.#baking.isRunning,
        advance: (seconds) => {
          void this.#touches.during(viewer, () => viewer.advance(seconds * this.#speed));
          this.#rig.keepUp();
          this.#recovery.rememberSometimes();
          this.dispatchEvent(new Event('advance'));
        },
        draw: () => this.#draw(this.#rung),
        onTiming: (timing) => this.#quality === 'auto' && this.#auto.record(timing),
      },
      signal,
    );
    this.controls = options.controls;

    const onError = (error: OceanError) => {
      if (error.code === 'device-lost') this.#life.abort(error);
      this.dispatchEvent(new CustomEvent('error', { detail: error }));
    };
    const onMoved = () => {
      this.#appliedLevel = undefined;
      this.#holdTimeForBakes();
      redraw();
      this.dispatchEvent(new Event('recover'));
    };
    this.#recovery = new Recovery(shared, { viewer, onMoved, onError }, signal);
    signal.addEventListener('abort', () => {
      this.#controlsLife.abort();
      this.#reading.abort(signal.reason);
    });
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
  getScene({ data = true }: { data?: boolean } = {}): Scene {
    return JSON.parse(data ? this.#readable.scene() : this.#readable.outline());
  }

  /** The size of the files that the scene holds as data. */
  get assetBytes(): number {
    return this.#readable.assetBytes();
  }

  /** Starts over with this scene, at its `time`. */
  setScene(scene: Api.SceneSource, options?: Api.SceneOptions): Promise<void> {
    const text = sceneText(scene);
    text.catch(() => {}); // Reported when its turn comes.
    this.#baking.overtake(this.#queue);
    return this.#change(async () => this.#load(await text, baseUrlOf(options)));
  }

  /** A live edit at a JSON Pointer: nothing restarts. `undefined` removes the field, and `/time` scrubs. */
  async set(pointer: string, value: unknown): Promise<void> {
    if (typeof pointer !== 'string') throw new OceanError('invalid-argument', 'Expected a JSON Pointer, like "/seed".');
    const json = value === undefined ? undefined : toJson(value, pointer);
    return this.#change(() => this.#edit(pointer, (draft) => draft.set(pointer, json)));
  }

  /** The scene as it is now, to come back to. */
  checkpoint(): Checkpoint {
    return new Checkpoint(this.#readable.keep(), this.#baseUrl);
  }

  /** Goes back to a checkpoint, and reads no file again. */
  async restore(checkpoint: Checkpoint, { restart = false, path = '' }: Api.RestoreOptions = {}): Promise<void> {
    const draft = Checkpoint.draftOf(checkpoint);
    if (restart) this.#baking.overtake(this.#queue);
    return this.#change(async () => {
      if (restart) return this.#start(draft, checkpoint.baseUrl, { restored: true });
      this.#live.edit(draft, '', this.#playing);
      this.#baseUrl = checkpoint.baseUrl;
      this.#changed(path, /^\/camera(\/|$)/.test(path), { restored: true });
    });
  }

  /** Resolves when the calls before it have taken effect. It waits for no bake. */
  idle(): Promise<void> {
    return this.#inTurn(() => {});
  }

  /** Gives up the long tasks of earlier calls. Those that bake resolve, and those that read a file are refused. */
  cancel(): void {
    if (this.#life.signal.aborted) return;
    this.#reading.abort(cancelled());
    this.#reading = new AbortController();
    this.#viewer.cancelBakes();
    this.#baking.overtake(this.#queue);
    this.#inTurn(() => this.#live.cancelBakes()).catch(() => {});
    this.#loop.invalidate();
  }

  /** Applies a scene file, a buoy's spectrum, a mesh or a heightmap. Files that belong together go in one call. */
  importFile(files: File | Iterable<File>, options?: Api.ImportOptions): Promise<Api.ImportResult> {
    return this.#change(async () => {
      const list = Symbol.iterator in Object(files) ? [...(files as File[])] : [files as File];
      const imported = await readFiles(list, checkImportOptions(options), this.#watcher);
      const { kind, notes } = imported;
      if (imported.kind === 'scene') {
        await this.#load(imported.text, baseUrlOf());
        return { kind, notes };
      }
      const scene = JSON.parse(this.#live.outline());
      if (imported.kind === 'mesh') {
        const id = freeId(scene, imported.files[0].name);
        const place = await this.#recovery.retried(() => findPlace(this.#live, scene, this.#rig.camera, imported));
        await this.#edit('/objects', meshAdder(imported, id, place, options?.length));
        return { kind, id, notes };
      }
      if (imported.kind === 'heightmap') {
        await this.#edit('/terrain', terrainSetter(imported, scene, options ?? {}));
        return { kind, notes, bounds: imported.bounds, waterLevel: imported.waterLevel, cell: imported.cell };
      }
      const { sea, ...result } = imported;
      const id = applySea(scene, sea);
      await this.#edit('/water', (draft) => draft.set('/water', JSON.stringify(scene.water)));
      return id === undefined ? result : { ...result, id };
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

  /** Runs the nearest whole number of fixed steps, and draws nothing. */
  step(seconds: number): Promise<void> {
    return this.#whenBaked(async () => {
      let left = Math.round(checkSeconds(seconds) * STEPS_PER_SECOND);
      this.#stepping = true;
      try {
        for (; left > 0; left -= STEPS_PER_CHUNK) {
          await this.#recovery.underWay;
          await this.#touches.during(this.#live, () => this.#live.step(Math.min(left, STEPS_PER_CHUNK)));
          this.dispatchEvent(new Event('advance'));
          const stepped = finished(this.#live);
          if (left <= STEPS_PER_CHUNK) await this.#recovery.remember();
          else this.#recovery.rememberSometimes();
          await stepped;
        }
        await this.#recovery.retried(() => this.#rig.catchUp());
      } finally {
        this.#stepping = false;
        if (this.#playing) this.#loop.invalidate();
      }
    });
  }

  /** Draws one frame, and resolves when the GPU is done. */
  render(): Promise<void> {
    return this.#whenDrawable(async () => {
      await surveyed(() => this.#live);
      await this.#loop.drawNow();
    });
  }

  /** Draws one frame without the selection, at a given size or the canvas's full one, and gives it as a PNG. */
  screenshot({ quality, ...size }: Api.ScreenshotOptions = {}): Promise<Blob> {
    return this.#whenDrawable(async () => {
      const level = quality && checkQuality(quality) !== 'auto' ? quality : this.#rung.level;
      await surveyed(() => this.#live);
      const viewer = this.#ready({ level, scale: 1 });
      const restore = (size.width ?? size.height) === undefined ? undefined : this.#size.force(size);
      viewer.showSelection(false);
      const drawn = this.#drawWith(viewer);
      viewer.showSelection(true);
      // The canvas holds the frame only until this task ends.
      const taken = new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve));
      restore?.();
      if (this.selected || restore || quality) this.#loop.invalidate();
      const [blob] = await Promise.all([taken, drawn]);
      return blob;
    }).then((blob) => {
      if (!blob) throw new OceanError('gpu-error', 'The browser could not read the canvas.');
      return blob;
    });
  }

  async sampleWater(points: readonly Api.GroundPoint[]): Promise<Api.WaterSample[]> {
    const packed = packPoints(points);
    return JSON.parse(await this.#read(() => this.#live.sampleWater(packed), { needsBakes: true }));
  }

  async sampleTerrain(points: readonly Api.GroundPoint[]): Promise<Api.TerrainSample[]> {
    const packed = packPoints(points);
    return this.#query(() => this.#live.sampleTerrain(packed));
  }

  /** Runs a graph once on each thread, and gives the arrays that it wrote, by name. */
  async runGraph(graph: Graph | string, options: { threads: number }): Promise<Record<string, Float32Array>> {
    const [text, threads] = [graphText(graph), checkThreads(options?.threads)];
    return Object.fromEntries(await this.#read(() => this.#live.runGraph(text, threads)));
  }

  getObjects(): Promise<Api.ObjectState[]> {
    return this.#query(() => this.#live.objects());
  }

  /** One object as the last step left it, which is cheap enough to ask in every frame. Null if there is none. */
  getPose(id: string): Promise<Pose | null> {
    return this.#query(() => this.#live.pose(checkId(id)));
  }

  /** What is drawn at a point of the canvas, in CSS pixels from its top left corner; `null` for the sky. */
  async pick(x: number, y: number): Promise<Api.Picked | null> {
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw new OceanError('invalid-argument', 'Expected x and y in pixels.');
    return this.#query(async () => {
      const viewer = this.#ready(this.#rung);
      const { clientWidth, clientHeight, width, height } = this.#canvas;
      const [across, down] = [x / (clientWidth || width), y / (clientHeight || height)];
      return Math.min(across, down) >= 0 && Math.max(across, down) <= 1 ? viewer.pick(across, down) : 'null';
    });
  }

  /** Highlights a water body or an object; null highlights nothing. The scene does not change. */
  async select(thing: Api.Selected | Api.Picked | null): Promise<void> {
    const wanted = checkSelection(thing);
    return this.#inTurn(() => {
      const isWater = wanted?.kind === 'water';
      if (!this.#live.select(isWater, wanted?.id)) {
        throw new OceanError('invalid-argument', `There is no ${isWater ? 'water body' : 'object'} "${wanted?.id}".`);
      }
      this.#loop.invalidate();
    });
  }

  get selected(): Api.Selected | null {
    return JSON.parse(this.#readable.selected());
  }

  /** The bounds and the sockets of an object's shape, of any type. Null if there is no such object. */
  describeMesh(id: string): Api.MeshDescription | null {
    return JSON.parse(this.#readable.describeMesh(checkId(id)) ?? 'null');
  }

  /** The ids of the objects that can be driven. */
  getBoats(): string[] {
    return [...this.#bodies.boats];
  }

  /** Takes the helm of one boat. With null for either, the scene's `motor` values have it again. */
  async drive(id: string | null, helm: Partial<Api.Helm> | null = {}): Promise<void> {
    const boat = id === null || helm === null ? undefined : checkId(id);
    const levers = checkHelm(helm ?? {});
    return this.#inTurn(() => this.#bodies.drive(boat, levers));
  }

  /** Makes the camera keep up with an object; null leaves it where it is. */
  follow(id: string | null): Promise<void> {
    return this.#inTurn(async () => {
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
    return this.#inTurn(() => this.#recovery.retried(() => this.#bodies.grab(checkId(id), at)));
  }

  /** Pulls what is held toward a point. */
  async drag(point: Api.Vector): Promise<void> {
    const target = checkPoint(point);
    return this.#inTurn(() => this.#bodies.drag(target));
  }

  /** Lets go. The object keeps its velocity, so this throws it. */
  release(): Promise<void> {
    return this.#inTurn(() => this.#bodies.release());
  }

  /** Where the camera is now, which after orbiting is not where the scene put it. */
  getCamera(): Api.Camera {
    if (this.#freed) this.#life.signal.throwIfAborted();
    return this.#rig.camera;
  }

  /** Passes are timed from the first call on, where the GPU can. */
  stats(): Api.Stats {
    return { frameMs: this.#loop.frameMs, ...JSON.parse(this.#readable.stats()) };
  }

  get quality(): Api.Quality {
    return this.#quality;
  }

  set quality(quality: Api.Quality) {
    this.#quality = checkQuality(quality);
    this.#auto = new AutoQuality();
    this.#loop.invalidate();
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
    attachControls(this.#canvas, this.#rig, hand, controls === 'greedy', this.#controlsLife.signal);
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

  /** The viewer, for work that needs the GPU. */
  get #live(): Viewer {
    this.#life.signal.throwIfAborted();
    return this.#viewer;
  }

  /** The viewer, for what outlasts the device: a lost GPU must not take the user's scene with it. */
  get #readable(): Viewer {
    return this.#freed ? this.#live : this.#viewer;
  }

  get #rung(): Rung {
    return this.#quality === 'auto' ? this.#auto.rung : { level: this.#quality, scale: 1 };
  }

  /** Calls take effect in the order they were made, also when the caller does not wait for each. */
  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#recovery.underWay?.then(work) ?? work()).catch(rethrow);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Work that needs the water as the calls before it left it. */
  #whenBaked<T>(work: () => T | Promise<T>): Promise<T> {
    return this.#inTurn(() => this.#baking.caughtUp().then(work));
  }

  /** Work that draws, and so can be done over on a new device. */
  #whenDrawable<T>(work: () => Promise<T>): Promise<T> {
    return this.#inTurn(() => this.#recovery.retried(() => this.#baking.caughtUp().then(work)));
  }

  /** A change gives up its turn before it waits for the bakes that it asked for, so that a later one can replace them. */
  async #change<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.#reading;
    const { result, baked } = await this.#inTurn(async () => {
      this.#watcher.signal = signal;
      const asked = this.#live.bakesAsked();
      const result = await work();
      const hasBakes = this.#live.bakesAsked() !== asked;
      return { result, baked: hasBakes ? this.#recovery.retried(() => this.#baking.run()) : undefined };
    });
    await baked;
    return result;
  }

  /** A readback gives up its turn once it is submitted, so that polling never holds up an edit. */
  #read<T>(submit: () => Promise<T>, { needsBakes = false } = {}): Promise<T> {
    const inTurn = <R>(work: () => R) => (needsBakes ? this.#whenBaked(work) : this.#inTurn(work));
    const ask = async () => (await inTurn(() => ({ answer: submit() }))).answer;
    return this.#recovery.reasked(ask).catch(rethrow);
  }

  async #query<T>(submit: () => Promise<string>): Promise<T> {
    return JSON.parse(await this.#read(submit));
  }

  async #edit(pointer: string, edit: (draft: Draft) => void): Promise<void> {
    const draft = await complete(this.#live.draft(), this.#baseUrl, this.#watcher, edit);
    this.#live.edit(draft, pointer, this.#playing);
    this.#changed(pointer, /^\/camera(\/|$)/.test(pointer));
  }

  async #load(text: string, baseUrl: string): Promise<void> {
    await this.#start(await complete(this.#live.draft(text), baseUrl, this.#watcher), baseUrl);
  }

  async #start(draft: Draft, baseUrl: string, cause?: { restored: true }): Promise<void> {
    this.#live.load(draft);
    this.#baseUrl = baseUrl;
    this.#holdTimeForBakes();
    this.#changed('', true, cause);
    await surveyed(() => this.#live);
    await finished(this.#live);
  }

  #holdTimeForBakes(): void {
    this.#loads++;
    const start = () => {
      this.#loads--;
      if (this.#playing) this.#loop.invalidate();
    };
    this.#baking.run().then(start, start);
  }

  #jump(move: (viewer: Viewer) => void): Promise<void> {
    return this.#inTurn(() => {
      move(this.#live);
      this.#loop.invalidate();
      this.dispatchEvent(new Event('seek'));
    });
  }

  #changed(path: string, placedCamera: boolean, cause?: { restored: true }): void {
    this.#bodies.sceneChanged(path === '');
    this.#rig.sceneChanged(placedCamera);
    this.#loop.invalidate();
    this.dispatchEvent(new CustomEvent('change', { detail: { path, ...cause } }));
  }

  /** The viewer, set up to draw at this quality. */
  #ready({ level, scale }: Rung): Viewer {
    const viewer = this.#live;
    if (level !== this.#appliedLevel) viewer.setQuality(level);
    this.#appliedLevel = level;
    this.#size.fit(scale);
    return viewer;
  }

  #draw(rung: Rung): Promise<unknown> {
    return this.#drawWith(this.#ready(rung));
  }

  #drawWith(viewer: Viewer): Promise<unknown> {
    viewer.draw();
    if (!viewer.survey()) this.#loop.invalidate();
    const drawn = finished(viewer);
    this.dispatchEvent(new Event('frame'));
    return drawn;
  }
}
