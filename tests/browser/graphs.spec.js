import { readFileSync } from 'node:fs';
import { expect, library, test } from '../support/test.js';

const TINY = { body: '<canvas style="width: 64px; height: 36px"></canvas>' };
const from = (id, port) => ({ from: id, ...(port && { port }) });
const node = (id, type, inputs = {}, fields = {}) => ({ id, type, inputs, ...fields });

const SOURCES = {
  terrain: [node('p', 'position')],
  waves: [node('p', 'position'), node('t', 'time')],
  kernel: [node('i', 'threadId'), node('p', 'vec3', { x: from('i') })],
};

/** Adds each type of node in a seeded order, wired at random to earlier ones, and sums them all into a height. */
async function randomGraph(role, seed) {
  const { inspectGraph } = await library();
  let state = seed;
  const pick = (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
  const catalogue = JSON.parse(readFileSync(new URL('../../web/generated/nodes.json', import.meta.url), 'utf8'));
  const types = catalogue.filter(({ inputs, outputs }) => inputs.length > 0 && outputs.length > 0);
  const nodes = [...SOURCES[role]];
  const scalars = [2, ...nodes.filter(({ id }) => id !== 'p').map(({ id }) => from(id))];
  const values = {
    f32: scalars,
    i32: scalars,
    vec2: [[1, 2]],
    vec3: [from('p')],
    vec4: [[1, 2, 3, 4]],
    bool: [true],
    array: [[5, 6, 7]],
  };
  let total = 0;
  while (types.length > 0) {
    const [type] = types.splice(types.indexOf(pick(types)), 1);
    const id = `${type.type} ${seed}`;
    const vector = pick(['vec2', 'vec3', 'vec4']);
    const choose = (port) => pick(values[{ vector, number: pick([vector, 'f32']) }[port.type] ?? port.type]);
    const wired = type.inputs.filter((port) => !('default' in port) || pick([true, false, false]));
    const inputs = Object.fromEntries(wired.map((port) => [port.name, choose(port)]));
    // Wired octaves count as 24, and with every noise that is more work than waves may have.
    if (role === 'waves' && 'octaves' in inputs) inputs.octaves = 2;
    nodes.push(node(id, type.type, inputs));
    const report = await inspectGraph({ nodes }, { role });
    for (const [port, portType] of Object.entries(report.nodes[id].outputs)) {
      const value = from(id, port);
      const term = `${id} ${port}`;
      values[portType].push(value);
      nodes.push(
        portType === 'bool'
          ? node(term, 'select', { condition: value, a: total, b: 1 })
          : node(term, 'distance', { a: value, b: portType.startsWith('vec') ? total : [1, 2] }),
        node(`${term} sum`, 'add', { a: total, b: from(term) }),
      );
      total = from(`${term} sum`);
    }
  }
  return { nodes: [...nodes, node('out', 'output', { height: total })] };
}

test('random graphs of every node survive a link, and compile in Chromium', async ({ page, host }) => {
  const { compileGraph, decodeScene, encodeScene } = await library();
  const modules = [];
  for (const [index, role] of ['terrain', 'waves', 'kernel', 'terrain'].entries()) {
    const graph = await randomGraph(role, index + 1);
    const { wgsl, used } = await compileGraph(graph, { role });
    expect(used.length).toBeGreaterThanOrEqual(graph.nodes.length - SOURCES[role].length);
    modules.push(wgsl);
    const scene = { terrain: { type: 'graph', graph } };
    if (role === 'terrain') expect(await decodeScene(await encodeScene(scene))).toEqual(scene);
  }
  await host();
  const messages = await page.evaluate(async (all) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const infos = await Promise.all(all.map((code) => device.createShaderModule({ code }).getCompilationInfo()));
    return infos.flatMap((info) => info.messages.map(({ message }) => message));
  }, modules);
  expect(messages).toEqual([]);
});

test('a loop is refused with its ids, with no GPU', async () => {
  const { compileGraph, inspectGraph } = await library();
  const graph = { nodes: [node('hen', 'sin', { value: from('egg') }), node('egg', 'cos', { value: from('hen') })] };
  await expect(compileGraph(graph)).rejects.toMatchObject({
    code: 'invalid-scene',
    path: '/nodes/0',
    message: expect.stringContaining('hen -> egg -> hen'),
  });
  const { problems } = await inspectGraph(graph);
  expect(problems.flatMap((problem) => problem.node ?? [])).toEqual(['hen', 'egg']);
  expect((await inspectGraph({ nodes: [node('a', 'constant', { value: NaN })] })).problems[0].blocks).toBe(true);
});

test('runGraph gives heights and the gradients that go with them', async ({ page, openOcean }) => {
  const graph = {
    parameters: [{ name: 'spacing', type: 'vec3', value: [0.1, 0, 0] }],
    nodes: [
      node('i', 'threadId'),
      node('in', 'input'),
      node('p', 'multiply', { a: from('i'), b: from('in', 'spacing') }),
      node('n', 'fbm', { position: from('p'), octaves: 4, amplitude: 20 }),
      node('h', 'arrayAssign', { index: from('i'), value: from('n') }, { array: 'heights' }),
      node('g', 'arrayAssign', { index: from('i'), value: from('n', 'gradient') }, { array: 'gradients' }),
    ],
  };
  await openOcean({}, TINY);
  const { heights, gradients, refusals } = await page.evaluate(async (kernel) => {
    const run = (threads) => ocean.runGraph(kernel, { threads });
    const refusals = await Promise.all([1.5, 1e12].map((threads) => run(threads).catch((error) => error.code)));
    return { ...(await run(200)), refusals };
  }, graph);
  expect(refusals).toEqual(['invalid-argument', 'limit']);
  expect([heights.length, gradients.length]).toEqual([200, 600]);
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(1);
  for (let at = 1; at < 199; at++) expect(gradients[3 * at]).toBeCloseTo((heights[at + 1] - heights[at - 1]) / 0.2, 2);
});

test('custom waves are drawn where they are sampled, and carry a body', async ({ page, openOcean }) => {
  const nodes = [
    node('p', 'position'),
    node('t', 'time'),
    node('drift', 'multiply', { a: from('t'), b: [-2, 1, 0] }),
    node('moved', 'add', { a: from('p'), b: from('drift') }),
    node('swell', 'gradientNoise', { position: from('moved'), frequency: 0.05 }),
    node('raised', 'add', { a: from('swell'), b: 2 }),
    node('out', 'output', { height: from('raised') }),
  ];
  const water = [{ waves: { system: 'custom', graph: { nodes } } }];
  const camera = { position: [0, 8, 4], target: [0, 2, 0] };
  await openOcean({ camera, water, objects: [{ position: [30, 2, 0] }] }, TINY);
  const { picked, samples, crate } = await page.evaluate(async () => {
    await ocean.step(2);
    const [picked, [crate]] = [await ocean.pick(32, 18), await ocean.getObjects()];
    const samples = await ocean.sampleWater([picked, crate].map(({ position: [x, , z] }) => [x, z]));
    return { picked, samples, crate };
  });
  expect(Math.abs(picked.position[1] - samples[0].height)).toBeLessThan(0.02);
  expect(Math.abs(crate.position[1] - samples[1].height)).toBeLessThan(0.5);
});
