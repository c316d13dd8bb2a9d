// What crosses between the engine and the page: the resolved scene, the answers for tools, and a panic's message.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadEngine } from '../../web/ocean/wasm.ts';
import { stationAt } from '../../web/playground/editing/water/course.ts';
import { expect, library, test } from '../support/test.js';

const STILL = { system: 'none' };
const square = (half) => [
  [-half, -half],
  [half, -half],
  [half, half],
  [-half, half],
];
const SCENE = {
  water: [
    { type: 'river', path: [{ position: [-100, 3, 0] }, { position: [100, 3, 0] }] },
    { type: 'lake', level: 2, outline: square(50), holes: [square(10)], waves: STILL, look: { water: 'muddy' } },
    { level: 1, waves: STILL },
  ],
  objects: [{ id: 'object' }, { scatter: { count: 2 } }],
  gauges: [{}, { id: 'Gauge 1' }, {}],
  keyframes: { numbers: [{ target: '/water/2/look/foamColor/0', keys: [{ value: 0.5 }] }] },
};

test('the web layer parses JSON in few places', () => {
  const web = fileURLToPath(new URL('../../web', import.meta.url));
  const sources = readdirSync(web, { recursive: true }).filter((path) => /^(?!generated).*\.tsx?$/.test(path));
  const calls = sources.flatMap(
    (path) =>
      readFileSync(join(web, path), 'utf8')
        .match(/JSON\.parse/g)
        ?.fill(path) ?? [],
  );
  expect(calls.length, calls.join(', ')).toBeLessThanOrEqual(10);
});

test('the engine resolves the scene, and says what an edit moves and who owns a point', async ({ page, openOcean }) => {
  await openOcean(SCENE);
  const resolved = await page.evaluate(() => {
    const { resolved } = ocean;
    const [water, gauges] = [resolved.water, resolved.gauges.map(({ id }) => id)];
    const bodies = [resolved.bodyIds(1), ...['object', 'object2.1', 'object2.2'].map((id) => resolved.objectOf(id))];
    return {
      water,
      gauges,
      bodies,
      sea: [resolved.firstOcean, resolved.seaLevel],
      mass: resolved.at('/objects/0/mass'),
    };
  });
  expect(resolved.water).toMatchObject([
    { id: 'river', waves: STILL, path: [{ width: 10 }, { speed: 1.5 }], density: 1000 },
    { id: 'lake', look: { scattering: [17, 17, 17] }, surf: { enabled: false } },
    { id: 'ocean', type: 'ocean', density: 1025, surf: { enabled: true }, look: { water: 'ocean' } },
  ]);
  expect(resolved.gauges).toEqual(['Gauge', 'Gauge 1', 'Gauge 3']);
  expect(resolved.bodies).toEqual([['object2.0', 'object2.1'], 0, 1, undefined]);
  expect([resolved.sea, resolved.mass]).toEqual([[2, 1], undefined]);

  const owners = (ignored) =>
    page.evaluate(
      (list) => [...ocean.engine.ownersAt(Float64Array.of(30, 0, 30, 30, 0, 8, 0, 80), Uint32Array.from(list))],
      ignored,
    );
  expect(await owners([])).toEqual([0, 3, 1, 2, 2, 1, 2, 1]);
  expect(await owners([0, 2])).toEqual([1, 2, 1, 2, NaN, NaN, NaN, NaN]);

  const moves = await page.evaluate(async () => {
    const { resolved } = ocean;
    const wasKeyed = resolved.hasKeyedSurface;
    await ocean.set('/keyframes/numbers/-', { target: '/water/2/level', keys: [{ value: 1 }] });
    await ocean.set('/water/1/id', 'pond');
    const edits = ['', '/water/1/level', '/water/1/look/water', '/sky/haze'].map((path) => resolved.movesSurface(path));
    return { edits, keyed: [wasKeyed, resolved.hasKeyedSurface], renamed: resolved.water[1].id };
  });
  expect(moves).toEqual({ edits: [true, true, false, false], keyed: [false, true], renamed: 'pond' });
});

test("a river's stations pass through its points, and never run uphill between them", async () => {
  await loadEngine();
  const path = [{ position: [0, 9, 0] }, { position: [40, 1, 0], width: 20 }, { position: [80, 0.9, 0] }];
  expect(stationAt(path, 1)).toEqual({ position: [40, 1, 0], width: 20, depth: 1.5, speed: 1.5, aside: [-0, 0, 1] });
  const levels = Array.from({ length: 21 }, (_, step) => stationAt(path, step / 10).position[1]);
  expect(levels).toEqual(levels.toSorted((a, b) => b - a));
});

test('any name that an author chooses crosses as a plain key', async () => {
  const report = await (await library()).inspectGraph({ nodes: [{ id: '__proto__', type: 'pi' }] });
  expect(Object.entries(report.nodes)).toEqual([['__proto__', { inputs: {}, outputs: { value: 'f32' } }]]);
});

test("a panic's message and place reach the console", async ({ page, openOcean, problems }) => {
  await openOcean({});
  // The API checks its points first. The binding behind it does not, and a short list breaks an assertion there.
  const provoked = page.evaluate(() => {
    try {
      ocean.engine.grab('crate', new Float64Array(0));
    } catch (error) {
      return error.name;
    }
  });
  expect(await provoked).toBe('RuntimeError');
  await expect.poll(() => problems.join('\n')).toMatch(/panicked at \S+\.rs:\d+:\d+:\s+assertion failed: .*len\(\)/);
  await page.close();
  problems.length = 0;
});
