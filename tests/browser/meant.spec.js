// The playground does what was meant: numbers, keys, clicks, weights and the camera. Nothing here is drawn.
import { enter, openWithoutPicture } from '../support/graph-editor.js';
import { chooseFrom } from '../support/handles.js';
import { choose, expectValue, inPanel, press, row, slider, type, valueAt } from '../support/panel.js';
import { expect, test } from '../support/test.js';

const CALM = [{ id: 'sea', waves: { system: 'none' } }];
const BOAT = { id: 'boat', shape: { type: 'motorboat' }, motor: {} };
const crates = (...ids) => ids.map((id, index) => ({ id, position: [5 * index, 0, 0] }));

const named = (page, name) => page.getByRole('button', { name, exact: true });
const notice = (page) => page.locator('#notice');
const heading = (page) => page.locator('#panel .title h2');
const set = (page, pointer, value) => page.evaluate(([at, to]) => ocean.set(at, to), [pointer, value]);
const load = (page, scene) => page.evaluate((it) => ocean.setScene(it), scene);
const cameraOf = (page) => page.evaluate(() => ocean.getCamera());
const expectIds = (page) => expect.poll(async () => (await valueAt(page, '/objects')).map(({ id }) => id).join(''));
const settled = (page, seconds) => page.evaluate((time) => ocean.step(time).then(() => ocean.getObjects()), seconds);
/** How far an object's mast leans, in degrees. */
const leanOf = ({ rotation: [x, , z] }) => (Math.acos(1 - 2 * (x * x + z * z)) * 180) / Math.PI;

test.use({ viewport: { width: 1100, height: 700 } });

test('boxes, undo, Remove and messages', async ({ page }) => {
  await openWithoutPicture(page, { water: CALM, objects: crates(...'abcd') });
  await press(page, 'Scene', 'b');

  await test.step('"184,500" is 184500 in the panel, the time bar, keyframes and exports', async () => {
    await type(page, '/objects/1/mass', '184,500 kg');
    await expectValue(page, '/objects/1/mass').toBe(184500);
    await enter(page.getByLabel('Time in seconds'), '1,200');
    await expect.poll(() => page.evaluate(() => ocean.time)).toBe(1200);
    await named(page, 'Keyframes and loop').click();
    await enter(page.getByLabel('Length of the loop'), '1,800');
    await expectValue(page, '/loop').toBe(1800);
    await chooseFrom(page, 'File', 'Export');
    const width = page.getByLabel('Width (pixels)');
    const fault = () => width.evaluate((box) => box.validationMessage);
    await width.fill('19,200');
    expect(await fault()).toBe('Width must be a whole number from 1 to 8,192.');
    await width.fill('1,920');
    await width.press('ArrowUp');
    await expect(width).toHaveValue('1921');
    expect(await fault()).toBe('');
    await width.press('Escape');
  });

  await test.step('an error names its control, and goes when it is put right', async () => {
    await type(page, '/objects/1/position', '1e9', 1);
    await expect(notice(page)).toContainText('Position Y (b) must be');
    await type(page, '/objects/1/position', 'high', 1);
    await expect(notice(page)).toContainText('Position Y must be a number');
    await type(page, '/objects/1/position', '2', 1);
    await expect(notice(page)).toBeHidden();
    await enter(page.getByLabel('Time in seconds'), 'soon');
    await expect(notice(page)).toBeVisible();
    await enter(page.getByLabel('Time in seconds'), '0');
    await expect(notice(page)).toBeHidden();
  });

  await test.step('Ctrl+Z undoes typing, and the scene only once that is entered', async () => {
    const name = row(page, '/objects/1/id').getByRole('textbox');
    await name.press('End');
    await page.keyboard.type('ee');
    await page.keyboard.press('ControlOrMeta+z');
    await expect(name).toHaveValue('b');
    await expect(named(page, 'Redo')).toBeDisabled();
    await enter(name, 'bee');
    await expectIds(page).toBe('abeecd');
    await page.keyboard.press('ControlOrMeta+z');
    await expect(name).toHaveValue('b');
  });

  await test.step('a double click on Remove, or a held key, removes one', async () => {
    await press(page, 'Back');
    await inPanel(page, 'Remove a').dblclick({ delay: 60 });
    await expectIds(page).toBe('bcd');
    await inPanel(page, 'Remove b').focus();
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await expectIds(page).toBe('cd');
  });

  await test.step('undo leaves the inspector on its object', async () => {
    await press(page, 'd');
    for (const ids of ['bcd', 'abcd']) {
      await named(page, 'Undo').click();
      await expectIds(page).toBe(ids);
      await expect(heading(page)).toHaveText('d');
    }
    // This takes its track along, so the undo spans two parts of the scene.
    await set(page, '/keyframes', { numbers: [{ target: '/objects/0/drag', keys: [{ value: 1 }] }] });
    await page.keyboard.press('Shift+Tab');
    await set(page, '/objects/0', undefined);
    await named(page, 'Undo').click();
    await expectIds(page).toBe('abcd');
    await expect(heading(page)).toHaveText('d');
  });

  await test.step('search knows tide, fog, night and zoom, and Ctrl+Z in it is its own', async () => {
    await page.keyboard.press('/');
    const found = { tide: '/water/0/level', fog: '/sky/haze', night: '/sky/sunElevation', zoom: '/camera/fov' };
    for (const [word, pointer] of Object.entries(found)) {
      await page.getByRole('searchbox').fill(word);
      await expect(page.locator('#panel .field').first()).toHaveAttribute('data-pointer', pointer);
    }
    await page.keyboard.press('ControlOrMeta+z');
    await expect(page.getByRole('searchbox')).not.toHaveValue('zoom');
  });

  await test.step('"1,250" is 1250 in the graph editor', async () => {
    const parameters = [{ name: 'size', value: 1 }];
    const nodes = [{ id: 'out', type: 'output', inputs: { height: 0 } }];
    await set(page, '/water/0/waves', { system: 'custom', graph: { parameters, nodes } });
    await named(page, 'Graph').click();
    await named(page, 'Parameters').click();
    await enter(page.getByRole('group', { name: 'size' }).getByLabel('Value'), '1,250');
    await expectValue(page, '/water/0/waves/graph/parameters/0/value').toBe(1250);
  });
});

test.describe('in German, on a phone', () => {
  test.use({ locale: 'de-DE', viewport: { width: 390, height: 844 }, hasTouch: true });

  test('a number in doubt is asked about, a double tap removes one, and the picture keeps above a sheet', async ({
    page,
  }) => {
    await openWithoutPicture(page, { water: CALM, objects: crates(...'abc') });
    await press(page, 'Scene');
    const { x, y } = await inPanel(page, 'Remove c').boundingBox();
    // With their own times, since a busy machine would make two taps of them.
    const [browser, now] = [await page.context().newCDPSession(page), Date.now() / 1000];
    for (const [step, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
      const touchPoints = type === 'touchStart' ? [{ x: x + 10, y: y + 10 }] : [];
      await browser.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: now + 0.07 * step });
    }
    await press(page, 'a');
    await expectIds(page).toBe('ab');
    await type(page, '/objects/0/mass', '184,500');
    await expect(notice(page)).toContainText('Mass: "184,500" can be read in two ways');
    expect(await valueAt(page, '/objects/0/mass')).toBeUndefined();
    await named(page, '184.5').click();
    await expectValue(page, '/objects/0/mass').toBe(184.5);
    await expect(notice(page)).toBeHidden();

    // The canvas is shown only within one task, so that nothing is drawn.
    const pictureFoot = () =>
      page
        .locator('canvas')
        .first()
        .evaluate((canvas) => {
          canvas.hidden = false;
          const { bottom } = canvas.getBoundingClientRect();
          canvas.hidden = true;
          return bottom;
        });
    const under = async (sheet) => Math.round((await pictureFoot()) - (await page.locator(sheet).boundingBox()).y);
    await expect.poll(() => under('#panel')).toBeCloseTo(10, -0.5);
    await named(page, 'Keyframes and loop').click();
    await expect.poll(() => under('#drawer')).toBeCloseTo(10, -0.5);
    await named(page, 'Close').click();
    await press(page, 'Show or hide the panel');
    await expect.poll(pictureFoot).toBe(844);
  });
});

test('materials, the centre of mass, pontoons and Duplicate', async ({ page }) => {
  const barrel = { id: 'barrel', shape: { type: 'cylinder' }, material: 'oak', density: 400, position: [9, 0, 0] };
  await openWithoutPicture(page, { water: CALM, objects: [BOAT, barrel] });
  const massOf = (id) => page.evaluate(async (name) => (await ocean.getPose(name)).mass, id);
  const expectMass = (id) => expect.poll(() => massOf(id));
  const [stock, oaken] = [await massOf('boat'), await massOf('barrel')];

  await test.step('a lead barrel weighs as lead does, in one step of undo', async () => {
    await press(page, 'Scene', 'barrel');
    await choose(page, '/objects/1/material', 'Lead');
    await expectMass('barrel').toBeCloseTo((oaken * 11340) / 400, 0);
    await named(page, 'Undo').click();
    await expectValue(page, '/objects/1').toEqual(barrel);
  });

  /** Versions of the boat, which are floated side by side at the end. */
  const fleet = [BOAT];
  const enlist = async (id) =>
    fleet.push({ ...(await valueAt(page, '/objects/0')), id, position: [20 * fleet.length, 0, 0] });

  await test.step('a boat is built of its material, and takes a mass', async () => {
    await press(page, 'Back', 'boat');
    await choose(page, '/objects/0/material', 'Aluminium');
    await expect(notice(page)).toContainText('built of aluminium');
    expect(await massOf('boat')).toBeCloseTo(stock, 0);
    await enlist('aluminium');
    await type(page, '/objects/0/mass', '1,800');
    await expectValue(page, '/objects/0/density').toBeGreaterThan(400);
    await enlist('laden');
    await press(page, 'Reset mass');
    await choose(page, '/objects/0/material', 'Steel');
    await expectMass('boat').toBeCloseTo(1470, -1);
    await press(page, 'Reset material');
    await expectValue(page, '/objects/0').toEqual(BOAT);
  });

  await test.step('one part of an automatic vector leaves the others as they were', async () => {
    await press(page, 'Motion and drag', 'Motor');
    await type(page, '/objects/0/centerOfMass', '0.2', 1);
    await expectValue(page, '/objects/0/centerOfMass').toEqual([0, 0.2, 0.935]);
    await type(page, '/objects/0/motor/position', '-0.1', 1);
    await expectValue(page, '/objects/0/motor/position/2').toBeGreaterThan(2.5);
    await set(page, '/objects/0', BOAT);
  });

  await test.step('pontoons are added one at a time', async () => {
    for (let count = 1; count <= 5; count++) {
      await press(page, 'Add pontoon');
      await expectValue(page, '/objects/0/pontoons').toHaveLength(count);
      await enlist(`on ${count}`);
    }
  });

  await test.step('copies lie beside where the original is now, and not in each other', async () => {
    await set(page, '/objects/1/velocity', [0, 0, 30]);
    await page.evaluate(() => ocean.restart());
    const [, { position }] = await settled(page, 0.25);
    expect(position[2]).toBeGreaterThan(1);
    await press(page, 'Back');
    await inPanel(page, 'Duplicate barrel').dblclick();
    await expectValue(page, '/objects').toHaveLength(4);
    for (const [place, copy] of (await valueAt(page, '/objects')).slice(2).entries()) {
      expect(copy.position[2]).toBeCloseTo(position[2], 1);
      expect(copy.position[0] - position[0]).toBeCloseTo(1.58 * (place + 1), 0);
    }
  });

  await test.step('the aluminium boat floats as the stock one does, and each on pontoons floats level', async () => {
    await load(page, { water: CALM, objects: fleet });
    const [plain, aluminium, laden, ...rafts] = await settled(page, 2.5);
    expect(aluminium.position[1]).toBeCloseTo(plain.position[1], 2);
    expect(leanOf(aluminium)).toBeCloseTo(leanOf(plain), 1);
    expect(laden.position[1]).toBeLessThan(plain.position[1] - 0.05);
    for (const raft of rafts) {
      expect(leanOf(raft), raft.id).toBeLessThan(3);
      expect(Math.abs(raft.position[1] + 0.4), raft.id).toBeLessThan(0.3);
    }
  });
});

test('keyed controls, keys and the camera', async ({ page }) => {
  const ramp = (target, from, to) => ({
    target,
    keys: [
      { time: 0, value: from, easing: 'linear' },
      { time: 10, value: to },
    ],
  });
  const keyframes = { numbers: [ramp('/sky/sunElevation', 10, 50), ramp('/water/0/current/0', 0, 2)] };
  await openWithoutPicture(page, { water: CALM, keyframes });
  const sun = slider(page, 'Sun');

  await test.step('a keyed control shows the value of the moment, and sets a key', async () => {
    await page.evaluate(() => ocean.seek(5));
    await expect(sun).toHaveValue('30');
    await sun.fill('70');
    await expectValue(page, '/keyframes/numbers/0/keys/1').toEqual({ time: 5, value: 70 });
    await named(page, 'Keyframes and loop').click();
    await named(page, 'Key now').first().click();
    await expect(page.getByLabel('Value at 5 s')).toBeFocused();
    await expect(page.getByLabel('Value at 5 s')).toHaveValue('70');
    await named(page, 'Close').click();

    await press(page, 'Scene', 'sea', 'Depth and current');
    await expect(page.getByLabel('Current X')).toHaveValue('1');
    await enter(page.getByLabel('Current X'), '3');
    await expectValue(page, '/keyframes/numbers/1/keys/1').toEqual({ time: 5, value: 3 });

    await load(page, { water: [{}], time: 5, keyframes: { numbers: [ramp('/water/0/waves/sea/0/beaufort', 2, 8)] } });
    await press(page, 'Sea and sky');
    await expect(slider(page, 'Wind')).toHaveValue('5');
    await slider(page, 'Wind').fill('9');
    await expectValue(page, '/keyframes/numbers/0/keys/1').toEqual({ time: 5, value: 9 });
    await load(page, { water: CALM, objects: [{ ...BOAT, position: [300, 0, -200] }] });
  });

  await test.step('Space plays after a slider or a click', async () => {
    for (const control of [sun, inPanel(page, 'Sea and sky')]) {
      await control.click();
      await page.keyboard.press('Space');
      await named(page, 'Pause').click();
    }
  });

  await test.step('menus follow the arrow keys', async () => {
    await named(page, 'Add').click();
    for (const [key, item] of [
      ['ArrowDown', 'Crate'],
      ['ArrowDown', 'Ball'],
      ['Home', 'Crate'],
      ['ArrowUp', 'Wall'],
      ['ArrowLeft', 'Open…'],
      ['Escape', 'File'],
      ['ArrowDown', 'Open…'],
      ['Escape', 'File'],
    ]) {
      await page.keyboard.press(key);
      await expect(named(page, item)).toBeFocused();
    }
  });

  await test.step('F flies to the selection, and the scene can start from that view', async () => {
    await press(page, 'Scene');
    await press(page, 'Scene', 'boat');
    await page.keyboard.press('f');
    await expect.poll(async () => (await cameraOf(page)).target[0]).toBeCloseTo(300, 2);
    const { position, target } = await cameraOf(page);
    expect(Math.hypot(position[0] - 300, position[2] + 200)).toBeLessThan(20);
    await chooseFrom(page, 'Tools', 'Start from this view');
    await expectValue(page, '/camera/target').toEqual(target.map((metres) => expect.closeTo(metres, 2)));
  });

  await test.step('the keys steer after a click in the panel, and type in a box', async () => {
    await named(page, 'Drive').click();
    await press(page, 'Sea and sky');
    const throttle = () => page.locator('#stick').evaluate(({ style }) => Number(style.getPropertyValue('--throttle')));
    await sun.click();
    for (const [key, way] of Object.entries({ w: 1, ArrowDown: -1 })) {
      await page.keyboard.down(key);
      await expect.poll(async () => way * (await throttle())).toBeGreaterThan(0);
      await page.keyboard.up(key);
    }
    await named(page, 'Graph').click();
    await page.getByLabel('Graph', { exact: true }).selectOption('Kernel');
    await named(page, 'Add node').click();
    await page.keyboard.type('wasd');
    await expect(page.getByLabel('Search nodes')).toHaveValue('wasd');
    await page.keyboard.press('Escape');
    await named(page, 'Close the editor').click();
    await named(page, 'Stop driving').click();
    await page.evaluate(() => ocean.pause());
  });

  await test.step('new land lifts the view and the scene’s camera, and undo takes both back', async () => {
    await load(page, { water: CALM });
    await set(page, '/terrain', {
      type: 'graph',
      graph: { nodes: [{ id: 'out', type: 'output', inputs: { height: 40 } }] },
    });
    await expectValue(page, '/camera').toEqual({ position: [0, 48, 30], target: [0, 40, 0] });
    expect((await cameraOf(page)).position).toEqual([0, 48, 30]);
    await named(page, 'Undo').click();
    await expect.poll(() => page.evaluate(() => ocean.getScene())).toEqual({ water: CALM });
  });

  await test.step('while a river is drawn, undo and redo work on its points', async () => {
    await set(page, '/title', 'Kept');
    // No picture is drawn, so the picks are made up.
    await page.evaluate(() => {
      let east = 0;
      Object.defineProperty(document.querySelector('canvas'), 'clientWidth', { value: 100 });
      ocean.pick = async () => ({ kind: 'water', id: 'sea', position: [20 * ++east, 0, 0] });
    });
    await chooseFrom(page, 'Add', 'River');
    await expect(named(page, 'Undo')).toBeDisabled();
    for (let point = 0; point < 2; point++)
      await page.locator('canvas').first().dispatchEvent('keydown', { key: 'Enter' });
    await expect(named(page, 'Done')).toBeEnabled();
    await page.keyboard.press('ControlOrMeta+z');
    await expect(named(page, 'Done')).toBeDisabled();
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expect(named(page, 'Done')).toBeEnabled();
    await page.keyboard.press('Escape');
    expect(await valueAt(page, '/title')).toBe('Kept');
    await expect(named(page, 'Undo')).toBeEnabled();
  });
});
