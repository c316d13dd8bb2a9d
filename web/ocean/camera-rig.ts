// The engine's camera as the controls see it: free to move or to follow a body, but kept out of the ground and the sea.
import type { Pose, Viewer } from '../generated/spindrift.js';
import type { Bodies } from './bodies.ts';
import { Chase } from './chase.ts';
import type { Move, Rig } from './controls.ts';
import { OceanError } from './errors.ts';
import { keepAbove } from './orbit.ts';
import { altitude } from './planet-orbit.ts';
import type { Camera, Vector } from './types.ts';

const HEADROOM_M = 1.5;

/** As a scene has it. */
export type SceneCamera = Camera & { follow?: string };

export class CameraRig implements Rig {
  readonly #viewer: () => Viewer;
  readonly #bodies: Bodies;
  readonly #onMove: () => void;
  #home: SceneCamera;
  #chase: Chase | undefined;
  #isReading = false;
  /** What the scene last said of the object that its camera follows. */
  #tetheredAs: string | undefined;

  constructor(viewer: () => Viewer, bodies: Bodies, onMove: () => void) {
    this.#bodies = bodies;
    this.#viewer = viewer;
    this.#onMove = onMove;
    this.#home = this.camera;
    this.sceneChanged(true);
  }

  get camera(): Camera {
    const [...values] = this.#viewer().camera();
    return { position: values.slice(0, 3) as Vector, target: values.slice(3, 6) as Vector, fov: values[6] as number };
  }

  /** The present view, as a scene would have it. */
  get sceneCamera(): SceneCamera {
    const chase = this.#chase;
    return chase?.start ? { ...chase.takenBack(this.camera), follow: chase.id } : this.camera;
  }

  get isTethered(): boolean {
    return this.#chase?.start !== undefined;
  }

  /** Call after the scene has changed; `placed` if the change put the camera somewhere. */
  sceneChanged(placed: boolean): void {
    const start = this.#viewer().followedStart();
    const authored = start && (this.#viewer().resolve('/camera') as SceneCamera);
    const tetheredAs = start && JSON.stringify([authored, ...start]);
    if (!placed && tetheredAs === this.#tetheredAs) return;
    this.#tetheredAs = tetheredAs;
    this.#home = authored ?? this.camera;
    if (authored) this.#place(authored);
    this.tether(authored?.follow);
  }

  /** Ties the camera, which frames the start of the object that the scene follows, to that object. Any other id frees it. */
  tether(id: string | undefined): void {
    const [before, start] = [this.#chase, this.#viewer().followedStart()];
    this.#chase = undefined;
    if (id === undefined || !start || id !== this.#viewer().resolve('/camera/follow')) return;
    const position = [...start] as Vector;
    // Until the body has been read.
    const atStart: Pose = {
      time: this.#viewer().time(),
      position,
      rotation: [0, 0, 0, 1],
      velocity: [0, 0, 0],
      mass: 1,
    };
    this.#chase = new Chase(id, before?.id === id ? before.pose : atStart, false, position);
    this.#chaseTo(true);
  }

  move(change: Move): void {
    this.#chase?.yield();
    this.#place(this.#inTheClear(change));
    this.#onMove();
  }

  reset(): void {
    this.#place(this.#home);
    this.tether(this.#home.follow);
    this.#viewer().resumeCameraTrack();
    this.#onMove();
  }

  get following(): string | null {
    return this.#chase?.id ?? null;
  }

  async follow(id: string | null): Promise<void> {
    if (this.isTethered && id === this.following) return;
    const pose = id === null ? null : await this.#bodies.pose(id);
    if (id !== null && !pose) throw new OceanError('invalid-argument', `There is no object "${id}".`);
    this.#chase = id !== null && pose ? new Chase(id, pose, this.#bodies.boats.includes(id)) : undefined;
  }

  /** Follows a body, if there is one, without flying in to it. */
  async followOn(id: string): Promise<void> {
    const pose = await this.#bodies.pose(id);
    this.#chase = pose ? new Chase(id, pose, this.#bodies.boats.includes(id)) : undefined;
    this.#chase?.yield();
  }

  /** Moves on with what it follows, for the frame that is about to be drawn. */
  keepUp(): void {
    if (!this.#chase) return;
    this.#chaseTo(false);
    if (this.#isReading) return;
    this.#isReading = true;
    this.#read()
      .catch(() => {}) // The device has gone, which the ocean reports.
      .finally(() => {
        this.#isReading = false;
      });
  }

  /** Goes straight to what it follows, for when no frames lead there. */
  async catchUp(): Promise<void> {
    await this.#read();
    if (!this.#chase) return;
    this.#chaseTo(true);
    this.#onMove();
  }

  async #read(): Promise<void> {
    const chase = this.#chase;
    if (!chase) return;
    const pose = await this.#bodies.pose(chase.id);
    if (pose) chase.pose = pose;
    else if (this.#chase === chase) this.#chase = undefined;
  }

  #chaseTo(atOnce: boolean): void {
    this.#place(this.#inTheClear((camera) => this.#chase?.next(camera, this.#viewer().drawnTime(), atOnce) ?? camera));
  }

  #inTheClear(change: Move): Camera {
    const from = this.camera;
    const radius = this.#viewer().planetRadius();
    const to = change(from, radius);
    // A scene may start the camera lower than the controls would take it, and then it must not jump.
    const overSea = Math.min(this.#viewer().seaLevel() + HEADROOM_M, altitude(from, radius));
    const overLand = this.#viewer().clearanceUnder(Float64Array.of(...to.position, ...to.target)) + HEADROOM_M;
    return keepAbove(to, Math.max(overSea, overLand), radius);
  }

  #place({ position, target, fov }: Camera): void {
    this.#viewer().setCamera(Float64Array.of(...position, ...target, fov));
  }
}
