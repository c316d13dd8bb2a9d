// Walks the scene's schema: each parameter has a control that edits it, and search finds it.
// That each such edit changes the picture or a measurement is shown in crate/tests/engine/parameters.rs.
import { readFileSync } from 'node:fs';
import { expectAccessible } from '../support/axe.js';
import { openWithoutPicture } from '../support/graph-editor.js';
import { base64, boxGltf } from '../support/meshes.js';
import { inPanel, press } from '../support/panel.js';
import { expect, sceneOf, test } from '../support/test.js';

test.use({ viewport: { width: 1100, height: 700 } });

/** With where they are edited instead. */
const ELSEWHERE = {
  'Scene.version': 'nowhere, since it has one value',
  ...Object.fromEntries(['Scene.snapshot', 'Snapshot', 'HelmState', 'BodyState'].map((name) => [name, 'by Copy link'])),
  Asset: 'by opening a file, or by its address under Files',
  ...Object.fromEntries(
    ['Graph', 'Subgraph', 'GraphNode', 'GraphParameter', 'Wire'].map((name) => [name, 'in the graph editor']),
  ),
};

function parameters() {
  const schema = JSON.parse(readFileSync(new URL('../../dist/scene.schema.json', import.meta.url), 'utf8'));
  return Object.entries({ Scene: schema, ...schema.$defs })
    .filter(([name]) => !ELSEWHERE[name])
    .flatMap(([name, { properties = {} }]) =>
      Object.keys(properties).flatMap((key) => (properties[key].const ? [] : `${name}.${key}`)),
    )
    .filter((parameter) => !ELSEWHERE[parameter]);
}

const corners = (x) => [0, 1, 2].map((index) => [x + 5 * (index % 2), 5 * index]);
const lake = (x, waves) => ({ id: `lake ${x}`, type: 'lake', outline: corners(x), waves });
const constantly = (height) => ({ nodes: [{ id: 'out', type: 'output', inputs: { height } }] });
const measured = { frequencies: [0.1, 0.2], densities: [1, 1], directions: [0, 0], spreads: [9, 9] };

/** Has one of everything, but for the kinds of terrain. */
const SCENE = {
  zones: [{ id: '<img src=x>' }],
  gauges: [{}],
  wind: {},
  disturbances: [{ type: 'drop' }, { type: 'solitary' }],
  keyframes: { camera: { keys: [{}] }, numbers: [{ target: '/sky/haze', keys: [{}] }] },
  water: [
    {
      id: 'sea',
      holes: [corners(-50)],
      waves: { sea: [{}, { height: 1 }, { windSpeed: 5 }, measured] },
      surf: { enabled: false, profile: { points: [0, 0.5, 1].map((x) => [x, x * (1 - x)]) } },
    },
    lake(10, { system: 'fft' }),
    lake(20, { system: 'legacy', waves: [{}] }),
    lake(30, { system: 'custom', graph: constantly(0) }),
    { id: 'river', type: 'river', path: [{ position: [0, 0, 50] }, { position: [9, 0, 50] }], flow: { cell: 4 } },
  ],
  objects: [
    {
      id: 'box',
      ballast: [{}],
      mooring: {},
      pontoons: [{}],
      river: { alignment: {} },
      motor: {},
      scatter: {},
      sails: [{}],
    },
    ...['sphere', 'cylinder', 'capsule', 'hull', 'compound', 'motorboat', 'sailboat'].map((id) => ({
      id,
      shape: { type: id },
    })),
    { id: 'mesh', shape: { type: 'mesh', asset: 'a.gltf' }, pontoons: [{}] },
  ],
  assets: {
    'a.gltf': { data: base64(boxGltf([1, 1, 2], { bow: [0, 0, -1] })) },
    'a.asc': { data: base64('ncols 2\nnrows 2\ncellsize 20\n-3 -3\n-3 -3') },
  },
};
const TERRAINS = [
  { type: 'grid', heights: [-9, -9, -9, -9] },
  { type: 'heightmap', asset: 'a.asc' },
  { type: 'graph', graph: constantly(-9) },
];

/**
 * Runs in the page. Opens every group, works the control of every row, and gives the parameters whose rows asked for an
 * edit of their place. The edits are held back from the engine, so that each row meets the same scene.
 */
async function workEveryRow() {
  const panel = document.querySelector('#panel');
  const closed = () => panel.querySelector('.toggle[aria-expanded="false"]');
  while (closed()) closed().click();
  const groups = panel.querySelectorAll('[data-parameter]:not(.field)');
  const working = [...groups].filter((group) => group.querySelector('button')).map(({ dataset }) => dataset.parameter);

  let edited;
  ocean.set = async (pointer, value) => {
    // The row of a number that has keyframes sets a key of its track.
    const keyed = pointer === '/keyframes' && value.numbers.find(({ keys }) => keys.some((key) => key.value === 2));
    edited = keyed ? keyed.target : pointer;
  };
  for (const { dataset, children } of panel.querySelectorAll('.field[data-pointer]')) {
    const control = children[1].querySelector('input:not([type="range"]), select, textarea');
    edited = undefined;
    if (control.type === 'checkbox') control.checked = !control.checked;
    else if (control.options) control.selectedIndex = control.selectedIndex === 0 ? control.length - 1 : 0;
    else control.value = control.type === 'color' ? '#123456' : '2';
    // These would open a file picker or the graph editor.
    if (['mesh', 'custom', 'graph', '3'].includes(control.value)) control.selectedIndex = 0;
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
    await new Promise((resolve) => setTimeout(resolve));
    if (edited && `${dataset.pointer}/`.startsWith(`${edited}/`)) working.push(dataset.parameter);
  }
  delete ocean.set;
  return working;
}

test('every parameter has a control that edits it, and opening them all changes nothing', async ({ page }) => {
  await openWithoutPicture(page, SCENE);
  await press(page, 'Scene');
  await expect(inPanel(page, 'sea')).toBeVisible();
  const working = await page.evaluate(workEveryRow);
  for (const { id } of [...SCENE.water, ...SCENE.objects]) {
    await press(page, id);
    await expect(page.getByRole('heading', { name: id })).toBeVisible();
    working.push(...(await page.evaluate(workEveryRow)));
    if (['sea', 'box'].includes(id)) await expectAccessible(page, '#panel');
    await press(page, 'Back');
  }
  await press(page, 'Settings');
  for (const terrain of TERRAINS) {
    await page.evaluate((value) => ocean.set('/terrain', value), terrain);
    working.push(...(await page.evaluate(workEveryRow)));
  }
  expect(parameters().length).toBeGreaterThan(200);
  expect(parameters().filter((parameter) => !working.includes(parameter))).toEqual([]);
  await expect(inPanel(page, '<img src=x>')).toBeVisible();
  await expectAccessible(page, '#panel');
  expect(await sceneOf(page)).toEqual({ ...SCENE, terrain: TERRAINS.at(-1) });
});

test('search finds every parameter, even in an empty scene', async ({ page }) => {
  await openWithoutPicture(page, {});
  await press(page, 'Search');
  await expect(page.getByText('Try "foam"')).toBeVisible();
  const lists = ['Scene.water', 'Scene.objects', 'Scene.assets'];
  const missing = await page.evaluate(
    (all) => {
      const box = document.querySelector('#panel [type="search"]');
      const keysOf = (selector) => [...document.querySelectorAll(selector)].map(({ dataset }) => dataset.parameter);
      const found = new Set();
      for (const parameter of all) {
        // Where variants share a name, as spheres and capsules do a radius, the variant's name tells them apart.
        const [definition, key] = parameter.split('.');
        for (const words of [key, `${/^.[a-z]*/.exec(definition)} ${key}`]) {
          box.value = words;
          box.dispatchEvent(new Event('input'));
          for (const shown of keysOf('#panel [data-parameter]')) found.add(shown);
        }
      }
      return all.filter((parameter) => !found.has(parameter));
    },
    parameters().filter((parameter) => !lists.includes(parameter)),
  );
  expect(missing).toEqual([]);
});
