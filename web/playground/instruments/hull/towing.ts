// What an object does in still water: its resistance when towed, and its speed under sail.
import { DEGREE, listOf, mean } from '../../../gauges/numbers.ts';
import type { ObjectState } from '../../../index.ts';
import { inclination } from '../../../ocean/hull/hull.ts';
import type { Subject } from './subject.ts';
import { afloatAt, centerOf, lengthOf, type Path, runTank, stillWater, type Trial } from './tank.ts';

export interface Towed {
  speed: number;
  froude: number;
  resistance: number;
  /** Degrees bow up, and metres that its centre of mass has risen. */
  trim: number;
  rise: number;
}

export interface Sailed {
  /** Degrees from the bow to the true wind. */
  angle: number;
  speed: number;
  /** Toward the wind. */
  madeGood: number;
  heel: number;
  leeway: number;
}

const SPEEDS = 16;
const WIND_ANGLES = listOf(16, (index) => 30 + 10 * index);

const meanOf = (path: Path, read: (state: ObjectState) => number) => mean(path.map(([, state]) => read(state)));

const tiltOf = ({ hydrostatics }: Subject, path: Path, key: 'heel' | 'trim') =>
  meanOf(path, ({ rotation }) => inclination(hydrostatics.hull.upright, rotation)[key]) / DEGREE;

/** The name that `hold` has for its heeling. Roll is about its own z, or its y if z is upright, which may lie abeam. */
function heelOf({ hydrostatics: { hull } }: Subject): 'pitch' | 'roll' {
  const { up, starboard } = hull.upright;
  return Math.abs(starboard[Math.abs(up[2]) > 0.8 ? 1 : 2]) > 0.7 ? 'pitch' : 'roll';
}

/** The time in which it goes its own length at a Froude number of 1. */
const timeScale = (subject: Subject) => Math.sqrt(lengthOf(subject) / subject.gravity);

export const speedAtFroude = (subject: Subject, froude: number): number =>
  (froude * lengthOf(subject)) / timeScale(subject);

/** Free to heave and to pitch. Undefined if the trial's signal aborts. */
export async function measureResistance(trial: Trial, topSpeed: number): Promise<Towed[] | undefined> {
  const { subject } = trial;
  const speeds = listOf(SPEEDS + 1, (index) => (topSpeed * index) / SPEEDS);
  const towed = (speed: number, index: number) => ({
    ...afloatAt(subject, 10 * lengthOf(subject) * index),
    hold: ['x', 'z', heelOf(subject), 'yaw'],
    velocity: [0, 0, -speed],
  });
  const seconds = timeScale(subject);
  const paths = await runTank(trial, {
    setting: { water: [stillWater(subject)] },
    copies: speeds.map(towed),
    settling: 8 * seconds,
    measuring: 3 * seconds,
    interval: 0.3 * seconds,
  });
  const heightOf = (path: Path = []) => meanOf(path, (state) => centerOf(subject, state)[1]);
  return paths?.map((path, index) => ({
    speed: speeds[index] ?? 0,
    froude: (speeds[index] ?? 0) / speedAtFroude(subject, 1),
    resistance: meanOf(path, ({ waterForce }) => waterForce[2]),
    trim: tiltOf(subject, path, 'trim'),
    rise: heightOf(path) - heightOf(paths[0]),
  }));
}

/** Held to each heading, on port tack, with its sails as the scene has them. Undefined if the trial's signal aborts. */
export async function measurePolar(trial: Trial, windSpeed: number): Promise<Sailed[] | undefined> {
  const { subject } = trial;
  const [seconds, start] = [timeScale(subject), speedAtFroude(subject, 0.25)];
  const sailing = (degrees: number, index: number) => {
    const angle = degrees * DEGREE;
    return {
      ...afloatAt(subject, 100 * lengthOf(subject) * index),
      rotation: [0, -Math.sin(angle / 2), 0, Math.cos(angle / 2)],
      velocity: [start * Math.sin(angle), 0, -start * Math.cos(angle)],
      hold: ['yaw'],
    };
  };
  const paths = await runTank(trial, {
    setting: { water: [stillWater(subject)], wind: { speed: windSpeed, direction: 0 } },
    copies: WIND_ANGLES.map(sailing),
    settling: 50 * seconds,
    measuring: 3 * seconds,
    interval: 0.5 * seconds,
  });
  return paths?.map((path, index) => {
    const [east, north] = [meanOf(path, ({ velocity }) => velocity[0]), -meanOf(path, ({ velocity }) => velocity[2])];
    const angle = WIND_ANGLES[index] ?? 0;
    const [sin, cos] = [Math.sin(angle * DEGREE), Math.cos(angle * DEGREE)];
    const [speed, sideways] = [east * sin + north * cos, east * cos - north * sin];
    return {
      angle,
      speed,
      madeGood: north,
      heel: tiltOf(subject, path, 'heel'),
      leeway: Math.atan2(sideways, speed) / DEGREE,
    };
  });
}
