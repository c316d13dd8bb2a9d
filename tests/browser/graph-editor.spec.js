import { readFileSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import {
  addNode,
  card,
  complaint,
  dragBy,
  enter,
  openEditor,
  openWithoutPicture,
  tool,
  wire,
} from '../support/graph-editor.js';
import { dropFiles, expect, sceneOf, test } from '../support/test.js';

test.use({ viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] });

const from = (id) => ({ from: id });
/** A plane that rises to the east: 0.5 x + 3. */
const slope = () => ({
  parameters: [{ name: 'tilt', type: 'f32', value: 0.5, slider: [0, 1] }],
  nodes: [
    { id: 'p', type: 'position' },
    { id: 'x', type: 'swizzle', mask: 'x', inputs: { value: from('p') } },
    { id: 't', type: 'parameter', parameter: 'tilt' },
    { id: 'm', type: 'multiply', inputs: { a: from('x'), b: from('t') } },
    { id: 's', type: 'add', inputs: { a: from('m'), b: 3 } },
    { id: 'out', type: 'output', inputs: { height: from('s') } },
  ],
});
const sceneWith = (graph) => ({ version: 1, terrain: { type: 'graph', graph } });
const graphOf = async (page) => (await sceneOf(page)).terrain.graph;
const nodeOf = async (page, id) => (await graphOf(page)).nodes.find((node) => node.id === id);
const heightAtTen = (page) => page.evaluate(async () => (await ocean.sampleTerrain([[10, 0]]))[0].height);
const expectHeight = (page, height) => expect.poll(() => heightAtTen(page)).toBeCloseTo(height, 3);
const select = (page, id, options) => card(page, id).locator('.title').click(options);

/** Made by hand, since `encodeScene` refuses a scene that is not sound. */
function linkTo(scene) {
  const content = `1.${deflateRawSync(JSON.stringify(scene)).toString('base64url')}`;
  return `${content}.${crc32(content).toString(16).padStart(8, '0')}`;
}

async function paste(page, graph) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(graph));
  await page.keyboard.press('ControlOrMeta+v');
}

test('a kernel built by mouse gives heights, and normals that agree with them', async ({ page }) => {
  const [THREADS, SPACING] = [48, 0.25];
  await openEditor(page, { version: 1 });
  await page.getByLabel('Graph', { exact: true }).selectOption('Kernel');

  await tool(page, 'Parameters').click();
  await tool(page, 'Add parameter').click();
  await enter(page.getByLabel('Parameter name'), 'stride');
  const stride = page.getByRole('group', { name: 'stride' });
  await stride.getByLabel('Type').selectOption('vec3');
  for (const axis of 'xyz') await enter(stride.getByLabel(`Value ${axis}`), axis === 'x' ? String(SPACING) : '0');
  await tool(page, 'Parameters').click();

  const places = [
    ['thread id', 40, 200],
    ['input', 40, 300],
    ['multiply', 270, 300],
    ['fbm', 500, 280],
    ['subtract', 740, 460],
    ['normalize', 740, 580],
    ['array assign', 1000, 180],
    ['array assign', 1000, 420],
  ];
  for (const place of places) await addNode(page, ...place);
  for (const [source, target] of [
    ['threadId', 'multiply.a'],
    ['input.stride', 'multiply.b'],
    ['multiply', 'fbm.position'],
    ['threadId', 'arrayAssign.index'],
    ['fbm', 'arrayAssign.value'],
    ['fbm.gradient', 'subtract.b'],
    ['subtract', 'normalize.value'],
    ['threadId', 'arrayAssign2.index'],
    ['normalize', 'arrayAssign2.value'],
  ])
    await wire(page, source, target);
  // The normal of flat ground is (0, 1, 0) less the gradient along it.
  await addNode(page, 'vec3', 500, 560);
  await enter(card(page, 'vec3').getByLabel('y', { exact: true }), '1');
  await wire(page, 'vec3', 'subtract.a');
  await enter(card(page, 'fbm').getByLabel('scale y'), '1e9');
  await enter(card(page, 'fbm').getByLabel('octaves'), '3');
  await enter(card(page, 'fbm').getByLabel('amplitude'), '30');
  await enter(card(page, 'arrayAssign').getByLabel('Array'), 'heights');
  await enter(card(page, 'arrayAssign2').getByLabel('Array'), 'normals');
  await expect(page.locator('.react-flow__edge.used')).toHaveCount(10);
  await expect(card(page, 'fbm').locator('[data-handleid="gradient"]')).toHaveClass(/type-vec3/);

  await tool(page, 'Arrays').click();
  await enter(page.getByLabel('Threads'), String(THREADS));
  await tool(page, 'Run').click();
  await expect(page.locator('thead th')).toHaveText(['heights', 'normals']);
  const rows = await page
    .locator('tbody tr')
    .evaluateAll((all) =>
      all.map((row) => [...row.querySelectorAll('td')].flatMap((cell) => cell.textContent.split(',').map(Number))),
    );
  expect(rows).toHaveLength(THREADS);
  const slopes = rows.map(([, x, y]) => -x / y);
  expect(Math.max(...slopes.map(Math.abs))).toBeGreaterThan(0.1);
  for (let at = 1; at < THREADS - 1; at++) {
    expect(Math.hypot(...rows[at].slice(1))).toBeCloseTo(1, 3);
    expect(slopes[at]).toBeCloseTo((rows[at + 1][0] - rows[at - 1][0]) / (2 * SPACING), 2);
  }
});

test('a loop is refused and named, by drag, paste, file, link and API', async ({ page }) => {
  const looped = slope();
  looped.nodes[3].inputs.b = from('s');
  const LOOP = /loop: (m (→|->) s (→|->) m|s (→|->) m (→|->) s)/;
  await openEditor(page, sceneWith(slope()));

  await wire(page, 's', 'm.b');
  await expect(complaint(page)).toContainText(LOOP);
  await paste(page, 'not a graph');
  await expect(complaint(page)).toContainText('no nodes');
  await paste(page, looped);
  await expect(complaint(page)).toContainText(LOOP);
  await expect(tool(page, 'Undo')).toBeDisabled();

  const notice = page.locator('#notice');
  await dropFiles(page, [{ name: 'loop.json', bytes: JSON.stringify(sceneWith(looped)) }]);
  await expect(notice).toContainText(LOOP);
  await page.getByLabel('Dismiss').click();

  await page.evaluate((hash) => location.assign(hash), `#s=${linkTo(sceneWith(looped))}`);
  await expect(notice.getByRole('alert')).toContainText(LOOP);

  const refusal = await page.evaluate(
    (graph) => ocean.set('/terrain/graph', graph).catch(({ code, message }) => ({ code, message })),
    looped,
  );
  expect(refusal).toEqual({ code: 'invalid-scene', message: expect.stringMatching(LOOP) });
  expect(await graphOf(page)).toEqual(slope());
  await expect(page.locator('.react-flow__edge')).toHaveCount(5);
});

test('editing a terrain', async ({ page }) => {
  await page.addInitScript(() => {
    window.compiled = 0;
    for (const name of Object.getOwnPropertyNames(GPUDevice.prototype).filter((key) =>
      /^create(ShaderModule|\w+Pipeline(Async)?)$/.test(key),
    )) {
      const create = GPUDevice.prototype[name];
      GPUDevice.prototype[name] = function (...args) {
        compiled++;
        return create.apply(this, args);
      };
    }
  });
  const headers = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  const body = readFileSync(new URL('../../dist/index.html', import.meta.url));
  await page.route('**/index.html*', (route) => route.fulfill({ headers, contentType: 'text/html', body }));
  await openEditor(page, sceneWith(slope()));
  await expectHeight(page, 8);

  await test.step('a drag is one step, and compiles nothing', async () => {
    const before = await page.evaluate(() => compiled);
    expect(before).toBeGreaterThan(0);
    await dragBy(page, card(page, 's').getByLabel('b'), 100, 0, 10);
    await expectHeight(page, 9);
    await dragBy(page, card(page, 't').locator('.number'), 100, 0, 10);
    await expectHeight(page, 19);
    const { at } = await nodeOf(page, 'x');
    await dragBy(page, card(page, 'x').locator('.title'), 0, -60, 10);
    await expect.poll(() => nodeOf(page, 'x')).not.toMatchObject({ at });
    for (let step = 0; step < 3; step++) await page.keyboard.press('ControlOrMeta+z');
    await expect(tool(page, 'Undo')).toBeDisabled();
    await expectHeight(page, 8);
    expect(await page.evaluate(() => compiled)).toBe(before);
  });

  await test.step('a broken edit shows on its node, leaves the terrain, and outlasts closing and a slider', async () => {
    await select(page, 'x');
    await page.keyboard.press('Delete');
    await expect(card(page, 'm').locator('.broken')).toContainText('"a" that is missing');
    await expect(page.locator('.react-flow__edge.used')).toHaveCount(3);
    expect(await heightAtTen(page)).toBeCloseTo(8, 3);
    await tool(page, 'Close the editor').click();
    await page.getByRole('button', { name: 'Settings', exact: true }).click();
    await enter(page.locator('#panel').getByRole('textbox', { name: 'Tilt' }), '0.25');
    await page.getByRole('button', { name: 'Edit the terrain' }).click();
    await expect(card(page, 't').locator('.number')).toHaveValue('0.25');
    await expect(complaint(page)).toContainText('last good terrain');
    await tool(page, 'Undo').click();
    await tool(page, 'Undo').click();
    await expect(complaint(page)).toBeHidden();
    await expectHeight(page, 8);
  });

  await test.step('a wire is lifted off by its end, and one dropped on the board asks for a node', async () => {
    await dragBy(page, card(page, 'out').locator('.target'), 0, 120);
    await expect(complaint(page)).toContainText('missing');
    await dragBy(page, card(page, 's').locator('.source'), -60, 160);
    await enter(page.getByLabel('Search nodes'), 'negate');
    await wire(page, 'negate', 'out.height');
    await expectHeight(page, -8);
    for (let step = 0; step < 3; step++) await tool(page, 'Undo').click();
    await expect(tool(page, 'Undo')).toBeDisabled();
  });

  await test.step('a name reaches the code, and stays text', async () => {
    await card(page, 'm').locator('.title').dblclick();
    await enter(page.getByLabel('Name', { exact: true }), '<b>ramp');
    await expect(card(page, 'm')).toContainText('<b>ramp');
    await expect(page.getByRole('complementary', { name: 'Code' })).toContainText(/let \w*ramp/);
  });

  await test.step('a subgraph gives the same land, and its copy shares it', async () => {
    await select(page, 'm');
    await select(page, 's', { modifiers: ['Shift'] });
    await tool(page, 'Collapse').click();
    await expect.poll(async () => Object.keys((await graphOf(page)).subgraphs ?? {})).toEqual(['group']);
    await expectHeight(page, 8);
    await page.keyboard.press('ControlOrMeta+c');
    await page.keyboard.press('ControlOrMeta+v');
    await expect.poll(() => nodeOf(page, 'group2')).toMatchObject({ subgraph: 'group', inputs: { a: from('x') } });
    await card(page, 'group2').getByRole('button', { name: 'Open' }).click();
    await enter(card(page, 's').getByLabel('b'), '5');
    await expectHeight(page, 10);
    await tool(page, 'Back').click();
    await expect(card(page, 'out')).toBeVisible();
  });

  await test.step('it follows the scene, and asks before it replaces a grid', async () => {
    await page.evaluate(() => ocean.set('/terrain/graph/nodes/0/name', 'here'));
    await expect(card(page, 'p')).toContainText('here');
    const grid = { type: 'grid', columns: 2, heights: [1, 2, 3, 4] };
    await page.evaluate((terrain) => ocean.set('/terrain', terrain), grid);
    await tool(page, 'Replace the grid with a graph').click();
    await expectHeight(page, 10);
    await tool(page, 'Restore the earlier terrain').click();
    await expect.poll(async () => (await sceneOf(page)).terrain).toEqual(grid);
  });
});

test('the editor loads on demand, and gives a body waves of its own', async ({ page }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await openWithoutPicture(page, { version: 1, water: [{ id: 'sea', waves: { system: 'none' } }] });
  const editorFiles = () => fetched.filter((url) => url.includes('assets/mount-'));
  expect(editorFiles()).toEqual([]);

  await page.getByRole('button', { name: 'Graph', exact: true }).click();
  await page.getByLabel('Graph', { exact: true }).selectOption('Waves of sea');
  expect(editorFiles()).toHaveLength(2);
  await tool(page, 'Replace the present waves with a graph').click();
  await enter(card(page, 'amplitude').locator('.number'), '2');
  // The first crest of 2 sin(0.3 x + 0.1 z).
  const crest = () => page.evaluate(async () => (await ocean.sampleWater([[Math.PI / 0.6, 0]]))[0].height);
  await expect.poll(crest).toBeCloseTo(2, 2);
});
