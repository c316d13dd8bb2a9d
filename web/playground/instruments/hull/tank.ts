// Measures how an object answers regular waves, with the real physics, in a second ocean that is never drawn.
// Each period has a basin and a copy of the object to itself, so that one run tries them all.
import { clamp, DEGREE, headingOf, listOf, mean } from '../../../gauges/numbers.ts';
import { createOcean, type ObjectState, type Scene, type Vector } from '../../../index.ts';
import { extent, inclination, rotationOf } from '../../../ocean/hull/hull.ts';
import { add, cross, dot, rotate } from '../../../ocean/vectors.ts';
import type { Subject } from './subject.ts';

/** Waves from the side roll it, and waves from ahead pitch it. */
export type Seas = 'beam' | 'head';

export interface Response {
  period: number;
  /** Over the wave's amplitude. */
  heave: number;
  /** Roll or pitch, over the wave's greatest slope. */
  tilt: number;
}

const BASINS = 20;
/** Low enough for the answer to be nearly linear. */
const WAVE_SLOPE = 1 * DEGREE;
/** In periods of the longest wave. The first part is left out, while the start dies away. */
const [SETTLING, MEASURING] = [3, 2];
const LONGEST_PERIOD_S = [1.5, 30] as const;
const BEARINGS = { beam: 270, head: 0 };

/** From waves shorter than itself to where it merely follows the waves, evenly in their logarithm. */
function periodsFor({ hydrostatics, gravity }: Subject, seas: Seas): number[] {
  const { heave, roll, pitch } = hydrostatics.stability(hydrostatics.atRest(), gravity).periods;
  const [least, most] = extent(
    hydrostatics.hull.parts,
    hydrostatics.hull.upright[seas === 'beam' ? 'starboard' : 'aft'],
  );
  const asLongAsItself = Math.sqrt((2 * Math.PI * (most - least)) / gravity);
  // A ball has no period of roll worth the name.
  const own = [heave, seas === 'beam' ? roll : pitch].filter((period) => period < 10 * heave);
  const longest = clamp(4 * Math.max(...own, asLongAsItself), ...LONGEST_PERIOD_S);
  const shortest = clamp(0.8 * asLongAsItself, longest / 8, longest / 3);
  return listOf(BASINS, (index) => shortest * (longest / shortest) ** (index / (BASINS - 1)));
}

/** In deep water, which the basins have. */
const wavenumberOf = (period: number, gravity: number) => ((2 * Math.PI) / period) ** 2 / gravity;

function tankScene(scene: Scene, subject: Subject, seas: Seas, periods: number[]): Scene {
  const { index, hydrostatics, density, gravity } = subject;
  const { scatter, mooring, motor, river, fixed, velocity, angularVelocity, ...object } = scene.objects?.[index] ?? {};
  const rest = hydrostatics.atRest();
  const reach = 200 + 5 * Math.max(...extent(hydrostatics.hull.parts, rest.axes.aft).map(Math.abs));
  const basin = (period: number, at: number) => {
    const [x, wavelength] = [3 * reach * at, (2 * Math.PI) / wavenumberOf(period, gravity)];
    const amplitude = WAVE_SLOPE / wavenumberOf(period, gravity);
    // A steepness equal to the slope gives the round orbits of linear theory.
    const waves = [{ wavelength, amplitude, direction: BEARINGS[seas], steepness: WAVE_SLOPE }];
    const outline = [
      [x - reach, -reach],
      [x + reach, -reach],
      [x + reach, reach],
      [x - reach, reach],
    ];
    return { type: 'lake', depth: 4000, density, outline, waves: { system: 'legacy', waves } };
  };
  const copy = (at: number) => ({
    ...object,
    id: `${at}`,
    position: [3 * reach * at, -rest.level, 0],
    rotation: rotationOf(rest.axes),
  });
  const assets = object.shape?.type === 'mesh' ? scene.assets : {};
  return { version: scene.version, gravity, assets, water: periods.map(basin), objects: listOf(BASINS, copy) } as Scene;
}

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

function responseOf(
  { hydrostatics: { hull }, gravity }: Subject,
  seas: Seas,
  period: number,
  path: [number, ObjectState][],
): Response {
  const [k, [alongX, alongZ]] = [wavenumberOf(period, gravity), headingOf(BEARINGS[seas])];
  const centers = path.map(([, { position, rotation }]) => add(position, rotate(rotation, hull.center)));
  // The phase where it is, since it drifts.
  const phases = path.map(
    ([time], sample) => k * dot(centers[sample] as Vector, [alongX, 0, alongZ]) - (2 * Math.PI * time) / period,
  );
  const angles = path.map(([, { rotation }]) => inclination(hull.upright, rotation)[seas === 'beam' ? 'heel' : 'trim']);
  const fromFirst = (angle: number) =>
    Math.atan2(Math.sin(angle - (angles[0] ?? 0)), Math.cos(angle - (angles[0] ?? 0)));
  const heave =
    (k *
      amplitudeOf(
        phases,
        centers.map(([, y]) => y),
      )) /
    WAVE_SLOPE;
  return { period, heave, tilt: amplitudeOf(phases, angles.map(fromFirst)) / WAVE_SLOPE };
}

/** Undefined if `signal` aborts. `scene` holds the subject, with the data of its assets. */
export async function measureResponse(
  scene: Scene,
  subject: Subject,
  seas: Seas,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<Response[] | undefined> {
  const periods = periodsFor(subject, seas);
  const [shortest, longest] = [Math.min(...periods), Math.max(...periods)];
  const options = {
    scene: tankScene(scene, subject, seas, periods),
    paused: true,
    controls: false,
    quality: 'low',
  } as const;
  const tank = await createOcean(document.createElement('canvas'), options);
  try {
    const paths = periods.map((): [number, ObjectState][] => []);
    const [start, end] = [SETTLING * longest, (SETTLING + MEASURING) * longest];
    while (tank.time < end) {
      if (signal.aborted) return undefined;
      await tank.step(tank.time < start ? 0.5 : shortest / 4);
      const states = tank.time > start ? await tank.getObjects() : [];
      for (const [index, state] of states.entries()) paths[index]?.push([tank.time, state]);
      onProgress(Math.min(tank.time / end, 1));
    }
    return periods.map((period, index) => responseOf(subject, seas, period, paths[index] ?? []));
  } finally {
    tank.destroy();
  }
}
