// The instruments' sums against theory and the reference tables, in Node.js with no page.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { toCsv } from '../../web/gauges/csv.ts';
import { measureRose, summariseRose } from '../../web/gauges/directions.ts';
import { disperse } from '../../web/gauges/engine.ts';
import { DEGREE, headingOf, listOf, spell, sum } from '../../web/gauges/numbers.ts';
import { analyse } from '../../web/gauges/statistics.ts';
import { inclination, inclined, readHull, rotationOf } from '../../web/ocean/hull/hull.ts';
import { Immersion } from '../../web/ocean/hull/immersion.ts';
import { add, rotate } from '../../web/ocean/vectors.ts';
import { loadEngine } from '../../web/ocean/wasm.ts';
import { Hydrostatics } from '../../web/playground/instruments/hull/hydrostatics.ts';
import { gridPoints, traceRay, traceRays } from '../../web/playground/instruments/rays/trace.ts';
import { Course } from '../../web/playground/instruments/section/course.ts';

const G = 9.81;
const TAU = 2 * Math.PI;

function casesOf(table, kind) {
  const { cases } = JSON.parse(readFileSync(new URL(`../reference/${table}.json`, import.meta.url)));
  const wanted = cases.filter((one) => !kind || one.kind === kind);
  expect(wanted.length).toBeGreaterThan(0);
  return wanted;
}

function expectNear(got, wanted, { rel = 0, abs = 0 }, what = '') {
  expect(Math.abs(got - wanted), `${what}: ${got} for ${wanted}`).toBeLessThanOrEqual(abs + rel * Math.abs(wanted));
}

function shapeOf({ type, half_extents, radius, half_height, vertices }) {
  if (type === 'box') return { type, size: half_extents.map((half) => 2 * half) };
  if (type === 'cylinder') return { type, radius, height: 2 * half_height };
  return vertices ? { type: 'hull', points: vertices } : { type, radius };
}

async function hullOf(object) {
  const { Draft } = await loadEngine();
  return readHull(new Draft(JSON.stringify({ version: 1, objects: [object] })), 0, object.rotation);
}

const afloat = async (object, density = 1025) => new Hydrostatics(await hullOf(object), density);
const box = (...size) => ({ type: 'box', size });

test.describe('hydrostatics', () => {
  test('submerged volumes and centroids are those of the table', async () => {
    for (const { id, input, expected, tolerance, centroid_tolerance } of casesOf('hydrostatics')) {
      const [x, y, z, w] = input.quaternion;
      const [starboard, up, aft] = listOf(3, (axis) =>
        rotate(
          [x, y, z, -w],
          listOf(3, (at) => Number(at === axis)),
        ),
      );
      const wet = new Immersion(
        await hullOf({ shape: shapeOf(input.shape) }),
        { starboard, up, aft },
        -input.position[1],
      );
      expectNear(wet.volume, expected.volume, tolerance, id);
      if (!expected.centroid) continue;
      const centroid = add(
        [input.position[0], 0, input.position[2]],
        [wet.volumeX, wet.volumeY, wet.volumeZ],
        1 / wet.volume,
      );
      expect(Math.hypot(...add(centroid, expected.centroid, -1)), id).toBeLessThanOrEqual(centroid_tolerance);
    }
  });

  test('drafts are those of the table, with logs on their sides', async () => {
    for (const { id, input, expected, tolerance } of casesOf('floating', 'draft')) {
      const rotation = input.shape.type === 'cylinder' ? [0, 0, 1, 1].map((part) => part * Math.SQRT1_2) : undefined;
      const body = await afloat({ shape: shapeOf(input.shape), density: input.density, rotation }, input.water_density);
      expectNear(body.atRest().draft, expected.draft, tolerance, id);
    }
  });

  test('barges have the KB, BM, GM and righting arms of the table', async () => {
    for (const { id, input, expected, tolerance } of casesOf('floating', 'barge')) {
      const { length, beam, depth, mass, kg, water_density, heel_deg } = input;
      for (const shape of [box(beam, depth, length), box(length, depth, beam)]) {
        const barge = await afloat({ shape, mass, centerOfMass: [0, kg - depth / 2, 0] }, water_density);
        const figures = { ...barge.at(0), ...barge.stability(barge.at(0), G) };
        for (const key of ['draft', 'kb', 'bm', 'gm'])
          expectNear(figures[key], expected[key], tolerance, `${id} ${key}`);
        expectNear(figures.immersion.area, length * beam, { rel: 1e-9 });
        const curve = [...barge.heelOver(1)];
        for (const [at, heel] of heel_deg.entries())
          expectNear(curve[heel].arm.starboard, expected.gz[at], tolerance, `${id} ${heel}°`);
      }
    }
  });

  test('ballast heels and trims a barge as the wall-sided formula says', async () => {
    const [length, beam, mass, load] = [20, 6, 180_000, 6000];
    const draft = (mass + load) / 1025 / length / beam;
    const angle = (breadth, offset) => {
      const bm = breadth ** 2 / 12 / draft;
      const gm = draft / 2 + bm - 2;
      let tan = 0;
      for (let round = 0; round < 50; round++) tan = (load * offset) / (mass + load) / (gm + (bm * tan ** 2) / 2);
      return Math.atan(tan);
    };
    const loaded = async (position) =>
      (await afloat({ shape: box(beam, 4, length), mass, ballast: [{ mass: load, position }] })).atRest();
    expectNear((await loaded([-2.5, 0, 0])).heel, -angle(beam, 2.5), { rel: 1e-5 }, 'a load to port');
    expectNear((await loaded([0, 0, 8])).trim, angle(length, 8), { rel: 1e-5 }, 'a load aft');
  });

  test('square bars loll to the angles of the table', async () => {
    for (const { id, input, expected } of casesOf('floating', 'square_bar')) {
      const bar = await afloat({
        shape: box(input.side, input.side, input.length),
        density: 1025 * input.density_ratio,
      });
      const turned = Math.abs(bar.atRest().heel / DEGREE) % 90;
      expectNear(Math.min(turned, 90 - turned), expected.tilt_deg, { abs: 0.1 }, id);
    }
  });

  test('natural periods are those of the table', async () => {
    for (const { id, input, expected } of casesOf('floating', 'box_periods')) {
      const body = await afloat({ shape: box(input.beam, input.height, input.length), density: input.density });
      const { periods } = body.stability(body.at(0), G);
      for (const motion of ['heave', 'roll', 'pitch'])
        expectNear(periods[motion], expected[`${motion}_period`], { rel: 1e-6 }, id);
    }
  });

  test('pontoons float it in place of its shape', async () => {
    const pontoons = [-1, 1].flatMap((x) => [-2, 2].map((z) => ({ position: [x, -0.5, z], radius: 0.5 })));
    const volume = (4 * TAU * 0.5 ** 3) / 3;
    const raft = await afloat({ shape: box(3, 0.2, 5), mass: 1025 * volume, pontoons });
    const { kb, kg, bm } = raft.stability(raft.at(0), G);
    expectNear(raft.atRest().draft, 0.5, { abs: 1e-6 }, 'half under');
    expectNear(kb, (5 / 8) * 0.5, { abs: 1e-6 }, 'KB');
    expectNear(kg, 1, { abs: 1e-6 }, 'KG');
    expectNear(bm, (4 * Math.PI * 0.5 ** 2 * (1 + 0.5 ** 2 / 4)) / volume, { rel: 1e-6 }, 'BM');
  });

  test('an open hull floats on its air until the rim goes under, and a slatted or heavy thing is told apart', async () => {
    const walls = [-1, 1].flatMap((side) => [
      { shape: box(0.04, 0.96, 6), position: [side * 0.98, 0.02, 0] },
      { shape: box(1.92, 0.96, 0.04), position: [0, 0.02, side * 2.98] },
    ]);
    const shape = { type: 'compound', parts: [{ shape: box(2, 0.04, 6), position: [0, -0.48, 0] }, ...walls] };
    const punt = await afloat({ shape, mass: 1025 * 2 * 6 * 0.6 });
    expectNear(punt.atRest().draft, 0.6, { rel: 0.01 }, 'draft');
    expectNear([...punt.heelOver(1)].at(-1).heel, Math.atan(0.4 / 0.98), { abs: 1.5 * DEGREE }, 'floods');
    expect(await afloat({ shape, mass: 1025 * 2 * 6 * 1.1 })).toMatchObject({ isSwamped: true, floats: false });
    expectNear(
      (await afloat({ shape: box(2, 0.5, 2), mass: 100, density: 410 })).atRest().draft,
      0.2,
      { rel: 1e-6 },
      'slatted',
    );
    expect((await afloat({ shape: box(1, 1, 1), material: 'steel' })).floats).toBe(false);
  });

  test('an attitude survives the trip through a rotation', async () => {
    const { upright } = await hullOf({ shape: box(4, 1, 2) });
    for (const [heel, trim] of [
      [0.3, -0.2],
      [-2.9, 0.1],
      [1.6, 1.2],
    ]) {
      const found = inclination(upright, rotationOf(inclined(upright, heel, trim)));
      expect(found).toEqual({ heel: expect.closeTo(heel, 9), trim: expect.closeTo(trim, 9) });
    }
  });
});

test.describe('records', () => {
  /** Twenty minutes at 4 Hz of waves that are each `{ amplitude, period, bearing }`, in deep water. */
  function recordOf(waves) {
    const total = (part) =>
      listOf(4800, (sample) => sum(waves.map((wave, at) => part(wave, at - (TAU * sample) / 4 / wave.period))));
    const slopes = (axis) =>
      total(
        ({ amplitude, period, bearing }, phase) =>
          (-amplitude * (TAU / period) ** 2 * headingOf(bearing)[axis] * Math.sin(phase)) / G,
      );
    return {
      heights: total(({ amplitude }, phase) => 3 + amplitude * Math.cos(phase)),
      slopesX: slopes(0),
      slopesZ: slopes(1),
    };
  }

  test('one wave gives its height and period, and a spectrum that holds its variance', () => {
    const { height, peakPeriod, meanPeriod, highest, spectrum } = analyse(
      recordOf([{ amplitude: 0.5, period: 7.3, bearing: 0 }]).heights,
      0.25,
    );
    expectNear(height, 4 * 0.5 * Math.SQRT1_2, { rel: 0.002 }, 'Hs');
    expectNear(highest, 1, { rel: 0.002 }, 'highest');
    expectNear(peakPeriod, 7.3, { rel: 0.02 }, 'Tp');
    expectNear(meanPeriod, 7.3, { rel: 0.002 }, 'Tz');
    expectNear(sum(spectrum.densities) * spectrum.step, 0.5 ** 2 / 2, { rel: 0.002 }, 'm0');
  });

  test('still water and an empty record have no period', () => {
    for (const heights of [[], [1], listOf(500, (at) => 1 + 1e-7 * Math.sin(at))]) {
      expect(analyse(heights, 0.25)).toMatchObject({ height: expect.closeTo(0, 5), peakPeriod: undefined });
    }
  });

  test('the rose shares the energy between a swell and a sea', () => {
    const roseOf = (record) => measureRose(record, 0.25, analyse(record.heights, 0.25).spectrum);
    const rose = roseOf(
      recordOf([
        { amplitude: 1, period: 12, bearing: 210 },
        { amplitude: 0.5, period: 5, bearing: 75 },
      ]),
    );
    expectNear(rose[210 / 15], 0.8, { abs: 0.06 }, 'swell');
    expectNear(rose[75 / 15], 0.2, { abs: 0.02 }, 'sea');
    expectNear(summariseRose(roseOf(recordOf([{ amplitude: 1, period: 8, bearing: 315 }]))).bearing, 315, { abs: 0.5 });
  });

  test('names stay text in a spreadsheet, and numbers stay numbers', () => {
    const names = ['=1+1', '@SUM(A1)', ' -2', '+x', 'a;=b', '3/4', 'say "hi", twice', 'two\nlines', 'Bøya 波'];
    expect(
      toCsv(['name', 'height (m)'], [...names.map((name) => [name, -1.5]), ['gap', undefined]]).split('\r\n'),
    ).toEqual([
      '\ufeffname,height (m)',
      ...["'=1+1", "'@SUM(A1)", "' -2", "'+x", `"a;'=b"`, "'3/4", '"say ""hi"", twice"', '"two\nlines"', 'Bøya 波'].map(
        (cell) => `${cell},-1.5`,
      ),
      'gap,',
      '',
    ]);
  });

  test('figures are spelt to three places', () => {
    const spelt = [2, 0.0456, -1e-9, 123.4, 246_000, Number.NaN].map((value) => spell(value, 'm'));
    expect(spelt).toEqual(['2.00 m', '0.046 m', '0.000 m', '123 m', '246,000 m', '–']);
  });
});

test.describe('waves over a bed', () => {
  test("rays on a plane beach turn by Snell's law, to the angles of the table", async () => {
    const oblique = casesOf('dispersion').filter(({ input, kh }) => input.deep_angle_deg && kh > 0.2 && kh < 3);
    expect(oblique.length).toBeGreaterThan(8);
    for (const { id, input, expected } of oblique) {
      // From deep water at x = 0 to the table's depth at x = 800, and on to the shore.
      const [deep, side, area] = [(0.8 * G * input.period ** 2) / TAU, 257, [0, -500, 1000, 500]];
      const depths = gridPoints(area, side).map(([x]) => deep * (input.depth / deep) ** (x / 800));
      const speeds = (await disperse(G, 1 / input.period, depths)).map(({ phaseSpeed }) => phaseSpeed);
      const angle = input.deep_angle_deg * DEGREE;
      const wide = { area: [0, -4000, 1000, 4000], side, speeds };
      const ray = traceRay(wide, [0, -3900 * Math.sign(angle)], [Math.cos(angle), Math.sin(angle)]);
      const at = ray.findIndex(([x]) => x >= 800);
      const [[x0, z0], [x1, z1]] = [ray[at - 1], ray[at]];
      expectNear(Math.atan2(z1 - z0, x1 - x0) / DEGREE, expected.angle_deg, { abs: 0.15 }, id);
    }
  });

  test('rays start at the edges that face the swell, and stop at land', () => {
    const [area, side] = [[-100, -100, 100, 100], 101];
    const speeds = gridPoints(area, side).map(([x]) => (x < 50 ? 5 : 0));
    const rays = traceRays({ area, side, speeds }, headingOf(270), 10);
    expect(rays.map((ray) => ray[0])).toEqual(listOf(10, (at) => [expect.closeTo(-100), expect.closeTo(20 * at - 90)]));
    for (const ray of rays) expectNear(ray.at(-1)[0], 49, { abs: 1.01 });
  });

  test('a wall and a cliff mirror a ray, and a beach ends it', () => {
    const [area, side] = [[-100, -100, 100, 100], 101];
    const bed = (slope) => gridPoints(area, side).map(([x]) => Math.min(5, slope * (51 - x)));
    const end = (depths, walls) => {
      const speeds = depths.map((depth) => (depth > 0 ? 5 : 0));
      return traceRay({ area, side, speeds, depths, walls }, [-100, -100], [2, 1]).at(-1);
    };
    const wall = [0, 0.1].flatMap((x) => (x ? [-90, 90] : [90, -90]).map((z) => [x, z]));
    const near = (...point) => point.map((value) => expect.closeTo(value, -0.5));
    expect(end(bed(0.1), [wall])).toEqual(near(-100, 0));
    expect(end(bed(3))).toEqual(near(-100, 50));
    expect(end(bed(0.1))).toEqual(near(50, -25));
  });

  test('markers move at the speeds of the table, and orbits are those of linear theory', async () => {
    for (const { id, input, expected, tolerance, kh } of casesOf('dispersion')) {
      const [{ period, depth }, k, spacing] = [input, expected.wavenumber, expected.wavelength / 50];
      const stations = (
        await disperse(
          G,
          1 / period,
          listOf(151, () => depth),
        )
      ).map((speeds) => ({ ...speeds, depth }));
      const course = new Course(stations, spacing, 1 / period, 1);
      expectNear(course.travel('phaseSpeed', 0, 2 * period), 2 * period * expected.phase_speed, tolerance, id);
      expectNear(course.travel('groupSpeed', 0, 2 * period), 2 * period * expected.group_speed, tolerance, id);
      expect(course.travel('phaseSpeed', 0, 3.1 * period)).toBeUndefined();

      const phase = (station) => k * spacing * (station - 10);
      const readings = listOf(151, (at) => ({
        height: 2 + 0.1 * Math.cos(phase(at)),
        rise: (0.1 * TAU * Math.sin(phase(at))) / period,
      }));
      expect(course.firstCrest(readings)).toBe(10);
      const under = Math.min(depth / 2, 1 / k);
      const { along, up, offset } = course.orbit(17, under, course.waveAt(17, readings, [2]));
      const decay = (hyperbolic) =>
        kh > 20 ? Math.exp(-k * under) : hyperbolic(k * (depth - under)) / Math.sinh(k * depth);
      expectNear(along, 0.1 * decay(Math.cosh), tolerance, id);
      expectNear(up, 0.1 * decay(Math.sinh), tolerance, id);
      expectNear(offset[0], -along * Math.sin(phase(17)), tolerance, id);
      expectNear(offset[1], up * Math.cos(phase(17)), tolerance, id);
    }
  });
});
