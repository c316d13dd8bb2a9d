// A camera that keeps up with one body. It swings astern of a boat, unless it is tethered, and then it keeps its framing.
//
// News of the body comes frames late. So the camera's anchor moves on by the last known velocity, and what the news
// corrects is spread over a while: the body then holds still in the picture.
import type { Pose } from '../generated/spindrift.js';
import { bearing, placed } from './orbit.ts';
import type { Camera, Vector } from './types.ts';
import { add, rotate } from './vectors.ts';

/** Seconds over which the camera takes up a change: of place, of height (slowly, to ride out waves) and of bearing. */
const LAG_S = { place: 0.25, height: 0.7, bearing: 0.7 };
/** The camera flies in for this long, and after the user has moved it, stays put for this long. */
const APPROACH_S = 3;
const PATIENCE_S = 2.5;
const PITCH = 0.26;
/** At this speed a boat swings the camera astern at the full rate. */
const UNDER_WAY_M_S = 3;

/** A longer time is a scrub or a long step, which the body has not coasted through. */
const elapsed = (from: number, to: number) => (Math.abs(to - from) < 1 ? to - from : 0);

const shifted = ({ position, target, fov }: Camera, by: Vector): Camera => ({
  position: add(position, by),
  target: add(target, by),
  fov,
});

export class Chase {
  readonly id: string;
  /** The latest news of the body. */
  pose: Pose;
  readonly #isBoat: boolean;
  /** Where the body starts, if the camera is tethered to it. */
  readonly start: Vector | undefined;
  #anchor: Vector;
  #time: number;
  #approachLeft = APPROACH_S;
  #patienceLeft = 0;

  constructor(id: string, pose: Pose, isBoat: boolean, start?: Vector) {
    this.id = id;
    this.pose = pose;
    this.#isBoat = isBoat;
    this.start = start;
    this.#anchor = start ?? pose.position;
    this.#time = pose.time;
  }

  /** A tethered camera as it would be with the body at its start. */
  takenBack(camera: Camera): Camera {
    return shifted(camera, add(this.start ?? this.#anchor, this.#anchor, -1));
  }

  /** Call when the user moves the camera. */
  yield(): void {
    this.#approachLeft = 0;
    this.#patienceLeft = PATIENCE_S;
  }

  /** The camera for water time `time`. With `atOnce` it is where it would come to rest. */
  next(camera: Camera, time: number, atOnce: boolean): Camera {
    const { position, rotation, velocity, mass } = this.pose;
    const seconds = Math.max(0, elapsed(this.#time, time));
    const share = (lag: number, rate = 1) => 1 - Math.exp((-(atOnce ? 1e3 : seconds) * rate) / lag);
    const level: Vector = [velocity[0], 0, velocity[2]];
    const coasted = add(this.#anchor, level, seconds);
    const error = add(add(position, level, elapsed(this.pose.time, time)), coasted, -1);
    const anchor = add(coasted, error, share(LAG_S.place));
    anchor[1] = coasted[1] + error[1] * share(LAG_S.height);
    const moved = shifted(camera, add(anchor, this.#anchor, -1));
    [this.#anchor, this.#time] = [anchor, time];
    if (this.start) return moved;

    // Some two lengths of a boat of that mass.
    const restDistance = Math.max(2, 1.15 * Math.cbrt(mass));
    const approach = Number(this.#approachLeft > 0);
    const freedom = Number(this.#patienceLeft <= 0);
    const offCentre = add(add(anchor, [0, 0.11 * restDistance, 0]), moved.target, -1);
    const target = add(moved.target, offCentre, share(LAG_S.bearing, freedom));

    let { yaw, pitch, distance } = bearing(camera);
    const astern = rotate(rotation, [0, 0, 1]);
    const turn = Math.atan2(astern[0], astern[2]) - yaw;
    const swing = this.#isBoat ? freedom * Math.min(1, approach + Math.hypot(...level) / UNDER_WAY_M_S) : 0;
    yaw += Math.atan2(Math.sin(turn), Math.cos(turn)) * share(LAG_S.bearing, swing);
    pitch += (PITCH - pitch) * share(LAG_S.bearing, approach);
    distance += (restDistance - distance) * share(LAG_S.bearing, approach);

    this.#approachLeft -= seconds;
    this.#patienceLeft -= seconds;
    return placed({ ...camera, target }, { yaw, pitch, distance });
  }
}
