// Explorable figures, in the element and in embed.html.
import { expectAccessible } from '../support/axe.js';
import { BEAUFORT, openSea } from '../support/scenes.js';
import { expect, library, openPage, sceneOf, test } from '../support/test.js';

const STRICT = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const AMPLITUDE = '/water/0/waves/waves/0/amplitude';

/** Seen level from 10 m away with a right angle of view, so half the picture's height is 10 m at the origin. */
const TANK = {
  version: 1,
  camera: { position: [0, 2, 10], target: [0, 2, 0], fov: 90 },
  water: [{ id: 'sea', waves: { system: 'legacy', waves: [{ wavelength: 20, amplitude: 0.5 }] } }],
  objects: [{ id: 'crate', shape: { type: 'box', size: [1, 1, 1] }, position: [4, 6.5, 0] }],
  gauges: [{ id: 'staff', position: [-3, 0] }],
};

test.use({ viewport: { width: 320, height: 520 } });

const set = (page, properties) => page.evaluate((changes) => void Object.assign(element, changes), properties);

/** From the middle of the picture, right and up, in half heights of it. */
const placeOf = (page, text) =>
  page.getByText(text, { exact: true }).evaluate((label) => {
    const pin = (label.assignedSlot ?? label).closest('.pin').getBoundingClientRect();
    const { x, y, width, height } = element.shadowRoot.querySelector('canvas').getBoundingClientRect();
    return [(pin.x - x - width / 2) / (height / 2), (y + height / 2 - pin.y) / (height / 2)];
  });
const near = (...values) => values.map((value) => expect.closeTo(value, 1.5));

test('a figure has controls, a plot and labels, under a strict policy', async ({ page, host }) => {
  await page.route('**/tank.json', (route) => route.fulfill({ json: TANK }));
  const expose = `${AMPLITUDE};label=Height, halved;max=2;step=0.25, /sky/sunElevation, /water/0/current/0,
    /objects/0/fixed, /objects/0/material, /water/0/depth`;
  await host(
    `<spindrift-ocean src="tank.json" quality="low" paused reset gauge="staff" expose="${expose}"
      labels="<b>Here</b>, left @ -5 2 0, Crate @ crate, Behind @ 0 2 20">
      <span slot="label" data-at="0 -3 0">Deep</span></spindrift-ocean>`,
    STRICT,
  );
  await page.evaluate(async () => {
    window.element = document.querySelector('spindrift-ocean');
    window.ocean = await element.ready;
    window.faults = [];
    element.addEventListener('error', ({ detail }) => faults.push(detail.path ?? detail.code));
  });
  const slider = (name) => page.getByRole('slider', { name, exact: true });
  const rangeOf = (name) =>
    slider(name).evaluate(({ min, max, step, ariaValueText }) => [min, max, step, ariaValueText]);
  const plot = page.getByRole('img', { name: /Height of the water at staff/ });
  const plotted = async () =>
    /between (\S+) m and (\S+) m/
      .exec(await plot.getAttribute('aria-label'))
      .slice(1)
      .map(Number);
  await expect(page.getByRole('alert')).toBeHidden();

  await test.step('units, ranges and names come from the schema, unless the author gives them', async () => {
    expect(await rangeOf('Height, halved')).toEqual(['0', '2', '0.25', '0.50 m']);
    expect(await rangeOf('Sun elevation')).toEqual(['-20', '90', '1', '25°']);
    expect(await rangeOf('Depth')).toEqual(['1', '200', '1', 'Auto']);
    expect(await page.locator('canvas[role=img]').boundingBox()).toMatchObject({ width: 304, height: 171 });
  });

  await test.step('labels stay text, and follow the camera and objects', async () => {
    expect(await placeOf(page, '<b>Here</b>, left')).toEqual(near(-0.5, 0));
    expect(await placeOf(page, 'Deep')).toEqual(near(0, -0.5));
    expect(await placeOf(page, 'Crate'), 'on its top').toEqual(near(0.4, 0.5));
    await expect(page.getByText('Behind')).toBeHidden();
    await page.evaluate(async () => {
      await ocean.step(0.5);
      await ocean.render();
    });
    await expect.poll(() => placeOf(page, 'Crate'), 'in free fall').toEqual(near(0.4, 0.5 - (9.81 * 0.5 ** 2) / 20));
    await page.evaluate(() => ocean.set('/camera/position', [0, 2, 25]));
    await expect.poll(() => placeOf(page, 'Deep')).toEqual(near(0, -0.2));
    await expect(page.getByText('Behind')).toBeVisible();
    await page.getByText('Deep').evaluate((label) => label.setAttribute('data-at', '5 2 0'));
    await expect.poll(() => placeOf(page, 'Deep')).toEqual(near(0.2, 0));
    await set(page, { labels: 'Here @ -5 2 0, Crate @ crate' });
    await page.getByText('Deep').evaluate((label) => label.setAttribute('data-at', '-5 2 0'));
    await expect.poll(() => placeOf(page, 'Deep')).toEqual(near(-0.2, 0));
    const [one, other] = await Promise.all(['Deep', 'Here'].map((text) => page.getByText(text).boundingBox()));
    expect(Math.abs(one.y - other.y), 'two at one point keep apart').toBeGreaterThan(other.height);
  });

  await test.step('the keyboard edits the scene, and the plot shows the wave that it asks for', async () => {
    expect(await plotted()).toEqual(near(-0.5, 0.5));
    for (const _ of [0.75, 1]) await slider('Height, halved').press('ArrowRight');
    await slider('Current x').fill('0.5');
    await page.getByRole('checkbox', { name: 'Fixed' }).press('Space');
    await page.getByRole('combobox', { name: 'Material' }).selectOption('oak');
    await expect
      .poll(() => sceneOf(page))
      .toMatchObject({
        water: [{ current: [0.5, 0, 0], waves: { waves: [{ amplitude: 1 }] } }],
        objects: [{ fixed: true, material: 'oak' }],
      });
    await expect.poll(plotted).toEqual(near(-1, 1));
  });

  await test.step('Reset puts it back as it began', async () => {
    await page.getByRole('button', { name: 'Reset' }).press('Enter');
    await expect(slider('Height, halved')).toHaveValue('0.5');
    expect(await page.evaluate(() => [ocean.getScene(), ocean.time, ocean.getCamera()])).toEqual([
      TANK,
      0,
      TANK.camera,
    ]);
    await expect.poll(() => placeOf(page, 'Crate')).toEqual(near(0.4, 0.5));
  });

  await test.step('it is accessible on a light page and a dark one, and takes a theme', async () => {
    await expectAccessible(page, 'spindrift-ocean');
    await page.evaluate(() => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`html { background: #111; color: #ddd; --spindrift-accent: rgb(255, 128, 0) }
        spindrift-ocean::part(reset) { font-weight: 700 }`);
      document.adoptedStyleSheets = [sheet];
    });
    await expectAccessible(page, 'spindrift-ocean');
    await expect(page.getByRole('button', { name: 'Reset' })).toHaveCSS('font-weight', '700');
    await expect(slider('Depth')).toHaveCSS('background-image', /rgb\(255, 128, 0\)/);
  });

  await test.step('each mistake is named, and spares the rest', async () => {
    const wrong = ['/sky/cluods', '/water/3/level', '/sky', 'sky/haze', '/sky/haze;max=2', '/sky/haze;mix=1'];
    await set(page, { expose: [...wrong, '/sky/clouds'], gauge: 'stuff', labels: 'Lost @ barrel' });
    for (const name of [...wrong.map((item) => item.split(';')[0]), 'stuff', 'barrel', 'mix=1']) {
      await expect(page.getByRole('alert')).toContainText(`"${name}"`);
    }
    expect(await page.evaluate(() => faults)).toContain('/sky/cluods');
    await expect(page.getByRole('slider')).toHaveCount(1);
    await set(page, { expose: null, gauge: null, labels: null, reset: false });
    await expect(page.getByRole('alert')).toBeHidden();
    expect(await page.locator('spindrift-ocean').boundingBox()).toMatchObject({ width: 304, height: 171 });
  });

  await test.step('a field that cannot be set is a mistake from the start', async () => {
    const keyframes = { numbers: [{ target: '/sky/haze', keys: [{ value: 0.5 }] }] };
    const scene = { ...TANK, water: openSea().water, keyframes };
    await set(page, { scene, expose: '/water/0/waves/sea/0/height, /sky/haze' });
    await expect(page.getByRole('alert')).toContainText(/Cannot expose.*beaufort.*Cannot expose.*keyframes/s);
    await expect(page.getByRole('slider')).toHaveCount(0);
  });

  await test.step('an edit that the scene refuses is explained, and the slider goes back', async () => {
    await set(page, { scene: { ...TANK, water: [{ waves: { sea: [{}] } }] }, expose: '/water/0/waves/sea/0/height' });
    await expect(slider('Height')).toBeVisible();
    await page.evaluate((pointer) => ocean.set(pointer, 4), BEAUFORT);
    await slider('Height').fill('3');
    await expect(page.getByRole('alert')).toContainText('beaufort');
    await expect(slider('Height')).toHaveAttribute('aria-valuetext', 'Auto');
  });
});

test('embed.html makes a figure from its address', async ({ page }) => {
  const query = new URLSearchParams({ expose: `${BEAUFORT};label=Wind`, gauge: '2 0', labels: 'Origin @ 0 0 0' });
  await page.setViewportSize({ width: 320, height: 420 });
  await openPage(page, 'embed.html', { scene: openSea(3), query: `&${query}&reset&no-open` });
  await expect(page.getByText('Origin')).toBeVisible();
  await expect(page.getByRole('img', { name: /Height of the water/ })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button')).toHaveCount(2);
  const [picture, figure] = await Promise.all(
    ['#viewer > canvas', '[part=figure]'].map((one) => page.locator(one).boundingBox()),
  );
  expect([picture.y + picture.height, figure.y + figure.height]).toEqual(near(figure.y, 420));
  await expectAccessible(page, '#viewer');

  const wind = page.getByRole('slider', { name: 'Wind' });
  await wind.fill('6');
  await expect.poll(() => sceneOf(page)).toEqual(openSea(6));

  await test.step('a new link is a new beginning', async () => {
    await page.evaluate((link) => location.assign(`#s=${link}`), await (await library()).encodeScene(openSea(2)));
    await expect(wind).toHaveValue('2');
    await wind.fill('5');
    await page.getByRole('button', { name: 'Reset' }).click();
    await expect(wind).toHaveValue('2');
  });

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  expect(await page.evaluate(() => [ocean.paused, ocean.pause()])).toEqual([false, undefined]);
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
});
