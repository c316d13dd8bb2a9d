import { readFileSync } from 'node:fs';
import { rotate } from '../../web/ocean/vectors.ts';
import { loadEngine } from '../../web/ocean/wasm.ts';
import { toAttitude, toQuaternion } from '../../web/playground/panel/attitude.ts';
import { Weather } from '../../web/playground/panel/front/weather.ts';
import { openWithoutPicture } from '../support/graph-editor.js';
import { base64, boxGltf } from '../support/meshes.js';
import { choose, dragTo, expectValue, inPanel, press, row, slider, type, valueAt } from '../support/panel.js';
import { openSea } from '../support/scenes.js';
import { expect, library, sceneOf, test } from '../support/test.js';

test.use({ viewport: { width: 1100, height: 700 } });

const CALM = [{ id: 'sea', waves: { system: 'none' } }];
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

test('heading, pitch and roll turn an object as they would a boat', () => {
  const [bow, starboard] = [
    [0, 0, -1],
    [1, 0, 0],
  ];
  expect(rotate(toQuaternion([90, 0, 0]), bow), 'east').toEqual(near([1, 0, 0]));
  expect(rotate(toQuaternion([180, 30, 0]), bow), 'south and up').toEqual(near([0, 0.5, Math.sqrt(0.75)]));
  expect(rotate(toQuaternion([90, 0, 90]), starboard), 'on its side').toEqual(near([0, -1, 0]));
  for (const angles of [
    [0, 0, 0],
    [200, -35, 170],
    [359.5, 12.5, -4],
    [40, 90, 0],
  ]) {
    expect(toAttitude(toQuaternion(angles).map((part) => 3 * part))).toEqual(angles);
  }
});

test('on every preset with a sea, wind and swell each read back as set and leave the other alone', async () => {
  const { presetNames, encodeScene } = await library();
  await loadEngine();
  for (const name of presetNames) {
    const scene = JSON.parse(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url), 'utf8'));
    const apply = ([pointer, value]) => {
      const keys = pointer.split('/').slice(1);
      keys.slice(0, -1).reduce((parent, key) => parent[key], scene)[keys.at(-1)] = value;
    };
    expect(Weather.of(scene) === undefined, name).toBe(name === 'pond');
    if (!Weather.of(scene)) continue;
    const { force } = Weather.of(scene);
    apply(Weather.of(scene).withSwell('height', 8));
    expect(Weather.of(scene).force, name).toBe(force);
    apply(Weather.of(scene).withForce(1.5));
    // To the control's step, since a field that is given by its wind keeps a rounded speed.
    expect(Weather.of(scene).force.toFixed(1), name).toBe('1.5');
    expect(Weather.of(scene).swell.height, name).toBe(8);
    expect(Weather.of(scene).swell.period, name).toBeGreaterThanOrEqual(7);
    await encodeScene(scene); // It refuses a scene that is not valid.
  }
});

test('three drags make a sunset swell', async ({ page }) => {
  await openWithoutPicture(page, { ...openSea(), camera: { position: [30, 5, 0] } });
  await dragTo(page, slider(page, 'Swell'), 0.4);
  await dragTo(page, slider(page, 'Sun'), 0.23);
  await dragTo(page, slider(page, 'Sun direction'), 0.5, 0.05);
  const { water, sky } = await sceneOf(page);
  expect(water[0].waves.sea).toEqual([
    openSea().water[0].waves.sea[0],
    { height: expect.closeTo(3.1, 0), period: 11, spread: 12, direction: 270 },
  ]);
  expect(Math.abs(sky.sunAzimuth - 270), 'straight ahead, to the west').toBeLessThan(3);
  await expect(slider(page, 'Sun')).toHaveAttribute('aria-valuetext', /sunset/);
});

test('the inspector edits every kind of field', async ({ page }) => {
  await openWithoutPicture(page, openSea());
  await press(page, 'Scene', 'sea');

  await test.step('a sea field changes form and keeps its direction', async () => {
    await choose(page, '/water/0/waves/sea/0/form', 'Height and period');
    await type(page, '/water/0/waves/sea/0/height', '20,25');
    await expectValue(page, '/water/0/waves/sea/0').toEqual({ height: 20.25, period: 8, direction: 270 });
  });

  await test.step('text that is being typed outlasts a rebuild', async () => {
    const box = row(page, '/water/0/waves/choppiness').getByRole('textbox');
    const before = await box.elementHandle();
    await box.fill('1.2');
    await page.evaluate(() => ocean.set('/water/0/waves/sea/-', {}));
    await expect.poll(() => before.evaluate(({ isConnected }) => isConnected)).toBe(false);
    await page.keyboard.type('5');
    await page.keyboard.press('Enter');
    await expectValue(page, '/water/0/waves/choppiness').toBe(1.25);
    for (const pointer of ['/water/0/waves/sea/1', '/water/0/waves/choppiness']) {
      await page.evaluate((place) => ocean.set(place, undefined), pointer);
    }
  });

  await test.step('what is refused is named in words, and the control goes back', async () => {
    await type(page, '/water/0/waves/choppiness', '7');
    await expect(page.getByRole('alert')).toContainText('Choppiness (sea, waves) must be from 0 to 4');
    await expect(row(page, '/water/0/waves/choppiness').getByRole('textbox')).toHaveValue('1');
    await type(page, '/water/0/waves/choppiness', 'lots');
    await expect(page.getByRole('alert')).toContainText('Choppiness must be a number');
    expect(await valueAt(page, '/water/0/waves/choppiness')).toBeUndefined();
    await page.getByLabel('Dismiss').click();
  });

  await test.step('an edit from outside shows', async () => {
    await page.evaluate(() => ocean.set('/water/0/level', -450));
    await expect(row(page, '/water/0/level').getByRole('textbox')).toHaveValue('-450');
    await press(page, 'Reset level');
  });

  await test.step('an automatic parameter is set and unset', async () => {
    await press(page, 'Depth and current');
    await expect(row(page, '/water/0/maskDepth')).toHaveClass(/automatic/);
    await type(page, '/water/0/maskDepth', '0');
    await expectValue(page, '/water/0/maskDepth').toBe(0);
    await expect(page.locator('#help')).toContainText('hand over to the surf');
    await press(page, 'Reset mask depth');
    await expectValue(page, '/water/0/maskDepth').toBeUndefined();
  });

  await test.step('vectors, colours, unions and lists', async () => {
    await type(page, '/water/0/current', '1.5', 2);
    await expectValue(page, '/water/0/current').toEqual([0, 0, 1.5]);
    await press(page, 'Look');
    await page.getByLabel('Foam colour', { exact: true }).fill('#ff8000');
    await expectValue(page, '/water/0/look/foamColor').toEqual([1, 0.216, 0]);
    await choose(page, '/water/0/waves/system', 'Set by hand');
    await press(page, 'Add wave');
    await type(page, '/water/0/waves/waves/1/amplitude', '1');
    await press(page, 'Remove Wave 1');
    await expectValue(page, '/water/0/waves').toMatchObject({ system: 'legacy', waves: [{ amplitude: 1 }] });
  });

  await test.step('what needs more than its defaults starts valid', async () => {
    await press(page, 'Surf');
    await choose(page, '/water/0/surf/profile', 'Drawn by hand');
    await expectValue(page, '/water/0/surf/profile/points').toHaveLength(5);
    await choose(page, '/water/0/type', 'Lake');
    await press(page, 'Outline', 'Add point', 'Remove point 1', 'Remove point 1', 'Holes', 'Add hole');
    await expectValue(page, '/water/0/outline').toHaveLength(11);
    await page.evaluate(() => ocean.set('/water/0/waves', undefined));
    await choose(page, '/water/0/type', 'River');
    await expectValue(page, '/water/0/path').toHaveLength(4);
  });

  await test.step('a river with no waves shows as still, and stays so when that is edited', async () => {
    await expect(row(page, '/water/0/waves/system').getByRole('combobox')).toHaveValue('none');
    await type(page, '/water/0/waves/roughness', '0.2');
    await expectValue(page, '/water/0/waves').toEqual({ system: 'none', roughness: 0.2 });
  });
  await expect(page.locator('#notice')).toBeHidden();
});

test('the list copes with thousands, and duplicates, renames and removes', async ({ page }) => {
  const objects = Array.from({ length: 3000 }, (_, index) => ({ id: `box ${index}`, position: [3 * index, 0, 0] }));
  const track = (index) => ({ target: `/objects/${index}/drag`, keys: [{ value: 1 }] });
  await openWithoutPicture(page, { water: CALM, objects, keyframes: { numbers: [5, 2999, 7].map(track) } });
  await press(page, 'Scene');
  await expect(page.locator('[data-group="/objects"] .name')).toHaveCount(50);
  await page.getByLabel('Find by name in Objects').fill('2999');
  await press(page, 'box 2999');
  await page.keyboard.press('ControlOrMeta+d');
  await expect(page.getByRole('heading', { name: 'box 2999-2' })).toBeVisible();
  expect((await valueAt(page, '/objects/3000/position'))[0], 'clear of the original').toBeGreaterThan(8998);

  await type(page, '/objects/3000/id', 'box 1');
  await expect(page.getByRole('alert')).toContainText('repeats the id "box 1"');
  await type(page, '/objects/3000/id', '<b>last');
  await expect(page.getByRole('heading', { name: '<b>last' })).toBeVisible();
  await inPanel(page, 'Shape').press('Delete');
  await expectValue(page, '/objects/length').toBe(3000);

  await page.getByLabel('Find by name in Objects').fill('box 7');
  await press(page, 'Remove box 7');
  await expectValue(page, '/keyframes/numbers').toEqual([5, 2998].map(track));
  expect(await valueAt(page, '/objects/2998/id')).toBe('box 2999');
});

test('four new pontoons float a mesh level, and one can take a socket', async ({ page }) => {
  const assets = { 'raft.gltf': { data: base64(boxGltf([2, 1, 6], { stem: [0, 0, -3] })) } };
  const raft = { id: 'raft', shape: { type: 'mesh', asset: 'raft.gltf', units: 'm' }, mass: 1500 };
  await openWithoutPicture(page, { water: CALM, objects: [raft], assets });
  await press(page, 'Scene', 'raft');
  await inPanel(page, 'Add pontoon').dblclick();
  await inPanel(page, 'Add pontoon').dblclick();
  await expectValue(page, '/objects/0/pontoons').toHaveLength(4);
  const pontoons = await valueAt(page, '/objects/0/pontoons');
  expect(pontoons.map(({ position: [x, , z] }) => `${x} ${z}`).sort()).toEqual(['-1 -3', '-1 3', '1 -3', '1 3']);
  const [{ position, rotation }] = await page.evaluate(() => ocean.step(3).then(() => ocean.getObjects()));
  expect(position[1] + pontoons[0].position[1], 'half under water').toBeCloseTo(0, 1);
  expect(rotation).toEqual(near([0, 0, 0, 1], 2));

  await choose(page, '/objects/0/pontoons/0/socket', 'stem');
  await expectValue(page, '/objects/0/pontoons/0/socket').toBe('stem');
  await expect(row(page, '/objects/0/pontoons/0/position')).toBeHidden();
  await press(page, 'Remove starboard stern', 'Duplicate port stern');
  await expectValue(page, '/objects/0/pontoons/3/position').toEqual(pontoons[1].position);
});

test('search leads step by step to a parameter that the scene lacks', async ({ page }) => {
  await openWithoutPicture(page, { water: CALM, objects: [{ id: 'log' }] });
  await page.keyboard.press('/');
  await page.keyboard.type('stiffness');
  await press(page, 'Add steering', 'Add alignment');
  await type(page, '/objects/0/river/alignment/stiffness', '5');
  await expectValue(page, '/objects/0/river').toEqual({ alignment: { stiffness: 5 } });

  await page.getByRole('searchbox').fill('sea mist');
  await expect(row(page, '/sky/haze'), 'by its help').toBeVisible();
  await page.getByRole('searchbox').fill('kraken');
  await expect(page.getByText('No setting matches "kraken".')).toBeVisible();
});
