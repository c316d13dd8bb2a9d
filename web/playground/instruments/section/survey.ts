// Lays a section's line, and sounds the bed along it.
import { describeWaters, disperse, readWaterNow, type Train, tallestTrain } from '../../../gauges/engine.ts';
import { listOf } from '../../../gauges/numbers.ts';
import type { GroundPoint, Ocean } from '../../../index.ts';
import { Course } from './course.ts';

export type Line = [from: GroundPoint, to: GroundPoint];

export interface Survey {
  points: GroundPoint[];
  distances: number[];
  /** The still surface, or the ground where it is dry. */
  levels: number[];
  bed: number[];
  /** Absent where there are no waves, or the line runs along their crests. */
  waves?: { train: Train; course: Course };
}

const STATIONS = 200;
const WAVELENGTHS = 3;
const STILL_LENGTH_M = 40;
/** Across a line that slants more than this, crests sweep by too fast to mean much. */
const MIN_SLANT = 0.3;
/** Keeps the speeds finite on dry land. */
const MIN_DEPTH_M = 0.01;

/** Three wavelengths long, the way that the waves travel. */
export async function lineThrough(ocean: Ocean, [x, z]: GroundPoint): Promise<Line> {
  const [reading] = await readWaterNow(ocean, [[x, z]]);
  const water = describeWaters(ocean)[Math.max(reading?.water ?? 0, 0)];
  const train = tallestTrain(water);
  const [speeds] =
    water && train ? await disperse(water.gravity, train.frequency, [reading?.depth || water.depth]) : [];
  const half = speeds ? (WAVELENGTHS * Math.PI) / speeds.wavenumber : STILL_LENGTH_M / 2;
  const [alongX, alongZ] = train?.heading ?? [1, 0];
  return [
    [x - half * alongX, z - half * alongZ],
    [x + half * alongX, z + half * alongZ],
  ];
}

/** The line is turned round if need be, so that the waves run from its start to its end. */
export async function survey(ocean: Ocean, [from, to]: Line): Promise<Survey> {
  const [runX, runZ] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(runX, runZ);
  const shares = listOf(STATIONS, (index) => index / (STATIONS - 1));
  const points = shares.map((share): GroundPoint => [from[0] + share * runX, from[1] + share * runZ]);
  const [waters, readings] = [describeWaters(ocean), await readWaterNow(ocean, points)];
  const wet = readings.filter(({ water }) => water >= 0);
  const water = waters[wet[wet.length >> 1]?.water ?? -1];
  const train = tallestTrain(water);
  const slant = train ? (train.heading[0] * runX + train.heading[1] * runZ) / length : 0;
  if (slant < 0) return survey(ocean, [to, from]);

  // A trough may lay the bed bare, and swash may cover dry land, so the depth is taken from the still level.
  const ground = await ocean.sampleTerrain(points);
  const levels = readings.map((reading) => (waters[reading.water] ?? water)?.level ?? reading.height);
  const bed = readings.map(({ depth }, index) => ground[index]?.height ?? (levels[index] ?? 0) - depth);
  const depths = levels.map((level, index) => Math.max(level - (bed[index] ?? 0), 0));
  const plain = { points, distances: shares.map((share) => share * length), levels, bed };
  if (!water || !train || slant < MIN_SLANT) return plain;
  const speeds = await disperse(
    water.gravity,
    train.frequency,
    depths.map((depth) => Math.max(depth, MIN_DEPTH_M)),
  );
  const stations = speeds.map((speed, index) => ({ ...speed, depth: depths[index] ?? 0 }));
  return { ...plain, waves: { train, course: new Course(stations, length / (STATIONS - 1), train.frequency, slant) } };
}
