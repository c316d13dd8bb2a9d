// How an object answers regular waves. Each period has a basin to itself.
import { clamp, DEGREE, headingOf, listOf, mean } from '../../../gauges/numbers.ts';
import type { Vector } from '../../../index.ts';
import { extent, inclination } from '../../../ocean/hull/hull.ts';
import { add, cross, dot } from '../../../ocean/vectors.ts';
import type { Subject } from './subject.ts';
import { afloatAt, centerOf, lengthOf, type Path, runTank, stillWater, type Trial } from './tank.ts';

export interface Seas {
  /** Where the waves come from, in degrees to port of the bow. */
  heading: number;
  /** At which the object is towed. */
  speed: number;
}

export interface Response {
  period: number;
  /** Over the wave's amplitude. */
  heave: number;
  /** Over the wave's greatest slope. */
  roll: number;
  pitch: number;
}

const BASINS = 20;
/** Low enough for the answer to be nearly linear. */
const WAVE_SLOPE = 0.5 * DEGREE;
/** In periods of the longest wave. The first part is left out, while the start dies away. */
const [SETTLING, MEASURING] = [3, 2];
const LONGEST_PERIOD_S = [1.5, 30] as const;

/** From waves shorter than itself to where it merely follows the waves, evenly in their logarithm. */
function periodsFor({ hydrostatics, gravity }: Subject, { heading }: Seas): number[] {
  const isAbeam = heading % 180 !== 0;
  const { heave, roll, pitch } = hydrostatics.stability(hydrostatics.atRest(), gravity).periods;
  const [least, most] = extent(hydrostatics.hull.parts, hydrostatics.hull.upright[isAbeam ? 'starboard' : 'aft']);
  const asLongAsItself = Math.sqrt((2 * Math.PI * (most - least)) / gravity);
  // A ball has no period of roll worth the name.
  const own = [heave, isAbeam ? roll : pitch].filter((period) => period < 10 * heave);
  const longest = clamp(4 * Math.max(...own, asLongAsItself), ...LONGEST_PERIOD_S);
  const shortest = clamp(0.8 * asLongAsItself, longest / 8, longest / 3);
  return listOf(BASINS, (index) => shortest * (longest / shortest) ** (index / (BASINS - 1)));
}

/** In deep water, which the basins have. */
const wavenumberOf = (period: number, gravity: number) => ((2 * Math.PI) / period) ** 2 / gravity;

/** The amplitude of the sinusoid with these phases that fits the values best, about any mean. */
function amplitudeOf(phases: number[], values: number[]): number {
  const terms = phases.map((phase): Vector => [Math.cos(phase), Math.sin(phase), 1]);
  const project = (weights: (number | undefined)[]) =>
    terms.reduce((total, term, sample) => add(total, term, weights[sample] ?? 0), [0, 0, 0]);
  const [a, b, c] = [0, 1, 2].map((column) => project(terms.map((term) => term[column]))) as [Vector, Vector, Vector];
  const middle = mean(values);
  const sums = project(values.map((value) => value - middle));
  // Cramer's rule on the normal equations.
  return Math.hypot(dot(sums, cross(b, c)), dot(sums, cross(c, a))) / Math.abs(dot(a, cross(b, c)));
}

function responseOf(subject: Subject, bearing: number, period: number, path: Path): Response {
  const [k, [alongX, alongZ]] = [wavenumberOf(period, subject.gravity), headingOf(bearing)];
  const centers = path.map(([, state]) => centerOf(subject, state));
  // The phase where it is, since it moves.
  const phases = path.map(
    ([time], sample) => k * dot(centers[sample] as Vector, [alongX, 0, alongZ]) - (2 * Math.PI * time) / period,
  );
  const tilt = (key: 'heel' | 'trim') => {
    const angles = path.map(([, { rotation }]) => inclination(subject.hydrostatics.hull.upright, rotation)[key]);
    const fromFirst = (angle: number) =>
      Math.atan2(Math.sin(angle - (angles[0] ?? 0)), Math.cos(angle - (angles[0] ?? 0)));
    return amplitudeOf(phases, angles.map(fromFirst)) / WAVE_SLOPE;
  };
  const heights = centers.map(([, y]) => k * y);
  return { period, heave: amplitudeOf(phases, heights) / WAVE_SLOPE, roll: tilt('heel'), pitch: tilt('trim') };
}

/** Undefined if the trial's signal aborts. Waves that it keeps pace with are left out, since it hardly meets them. */
export async function measureResponse(trial: Trial, seas: Seas): Promise<Response[] | undefined> {
  const { subject } = trial;
  const all = periodsFor(subject, seas);
  const [shortest, longest, bearing] = [Math.min(...all), Math.max(...all), (360 - seas.heading) % 360];
  const encounters = (period: number) =>
    1 / period + (wavenumberOf(period, subject.gravity) * seas.speed * Math.cos(seas.heading * DEGREE)) / (2 * Math.PI);
  const periods = all.filter((period) => Math.abs(encounters(period)) * MEASURING * longest > 0.7);
  const reach = 200 + 5 * lengthOf(subject);
  const ahead = reach + seas.speed * (SETTLING + MEASURING + 1) * longest;
  const basin = (period: number, at: number) => {
    const [x, k] = [3 * reach * at, wavenumberOf(period, subject.gravity)];
    // A steepness equal to the slope gives the round orbits of linear theory.
    const wave = {
      wavelength: (2 * Math.PI) / k,
      amplitude: WAVE_SLOPE / k,
      direction: bearing,
      steepness: WAVE_SLOPE,
    };
    const outline = [
      [x - reach, -ahead],
      [x + reach, -ahead],
      [x + reach, reach],
      [x - reach, reach],
    ];
    return { ...stillWater(subject), type: 'lake', outline, waves: { system: 'legacy', waves: [wave] } };
  };
  const towing = { hold: ['z', 'yaw'], velocity: [0, 0, -seas.speed] };
  const held = seas.speed > 0 ? towing : { hold: seas.heading % 90 === 0 ? [] : ['yaw'] };
  const paths = await runTank(trial, {
    setting: { water: periods.map(basin) },
    copies: periods.map((_, at) => ({ ...afloatAt(subject, 3 * reach * at), ...held })),
    settling: SETTLING * longest,
    measuring: MEASURING * longest,
    interval: 0.23 * shortest,
  });
  return paths?.map((path, index) => responseOf(subject, bearing, periods[index] ?? 0, path));
}
