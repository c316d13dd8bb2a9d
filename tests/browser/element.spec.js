import { picture } from '../support/picture.js';
import { openSea } from '../support/scenes.js';
import { expect, library, passFrames, sceneOf, test } from '../support/test.js';

/** Sets attributes (null removes), waits for `ready`, and gives the events that followed. */
const change = (page, attributes) =>
  page.evaluate(async (changes) => {
    const element = document.querySelector('spindrift-ocean');
    const events = [];
    const listening = new AbortController();
    for (const type of ['load', 'error']) {
      element.addEventListener(type, ({ detail }) => events.push(detail?.code ?? type), { signal: listening.signal });
    }
    Object.assign(element, changes);
    window.ocean = await element.ready.catch(() => window.ocean);
    listening.abort();
    return events;
  }, attributes);

test('a scene file may be UTF-16, with comments', async ({ page, host }) => {
  const scene = { ...openSea(2), title: 'Nazaré 🌊' };
  const little = Buffer.from(`\ufeff// Reef\r\n${JSON.stringify(scene)}\r\n`, 'utf16le');
  const files = { little, big: Buffer.from(little).swap16() };
  for (const [name, body] of Object.entries(files))
    await page.route(`**/${name}.json`, (route) => route.fulfill({ body }));
  await host('<spindrift-ocean src="little.json" quality="low" paused></spindrift-ocean>');
  await change(page, {});
  expect(await sceneOf(page)).toEqual(scene);
  expect(await change(page, { src: 'big.json' })).toEqual(['load']);
});

test('attributes are live', async ({ page, host, problems }) => {
  await page.route('**/reef.json', (route) => route.fulfill({ json: openSea(2) }));
  await host('<spindrift-ocean src="reef.json" quality="low" paused poster="host.svg"></spindrift-ocean>');
  await change(page, {});
  expect(await sceneOf(page)).toEqual(openSea(2));
  expect(await picture(page)).toMatchObject({ width: 304, height: 171 });
  await expect(page.locator('spindrift-ocean img')).toBeHidden();

  const link = await (await library()).encodeScene(openSea(3));
  expect(await change(page, { src: null, scene: link })).toEqual(['load']);
  expect(await sceneOf(page)).toEqual(openSea(3));

  await test.step('a bad source is reported, and the scene stays', async () => {
    expect(await change(page, { scene: link.slice(0, -3) })).toEqual(['damaged-link']);
    await expect(page.getByRole('alert')).toContainText('damaged');
    expect(await change(page, { scene: null, src: 'missing.json' })).toEqual(['load-failed']);
    await expect(page.getByRole('alert')).toContainText('missing.json');
    expect(problems.splice(0)).toEqual([expect.stringContaining('404')]);
    expect(await sceneOf(page)).toEqual(openSea(3));
  });

  expect(await change(page, { src: null, preset: 'open-sea' })).toEqual(['load']);
  await expect(page.getByRole('alert')).toBeHidden();

  const settings = () => page.evaluate(() => [ocean.paused, ocean.quality, ocean.controls]);
  expect(await settings()).toEqual([true, 'low', false]);
  expect(await change(page, { paused: false, quality: 'medium', controls: true, alt: '<b>Swell</b>' })).toEqual([]);
  expect(await settings()).toEqual([false, 'medium', true]);
  await expect(page.getByRole('img', { name: '<b>Swell</b>' })).toBeVisible();
});

test('elements survive a move, and clean up', async ({ page, host }) => {
  await host(
    '<spindrift-ocean preset="open-sea" quality="low" paused style="width: 96px"></spindrift-ocean>'.repeat(2),
  );
  await page.evaluate(async () => {
    window.elements = [...document.querySelectorAll('spindrift-ocean')];
    window.oceans = await Promise.all(elements.map((element) => element.ready));
    document.body.append(elements[0]);
    elements[1].remove();
  });
  await passFrames(page);
  const outcomes = () =>
    Promise.all(
      oceans.map((ocean) =>
        ocean.render().then(
          () => 'drew',
          ({ code }) => code,
        ),
      ),
    );
  expect(await page.evaluate(outcomes)).toEqual(['drew', 'destroyed']);

  await page.evaluate(async () => {
    document.body.append(elements[1]);
    oceans[1] = await elements[1].ready;
  });
  expect(await page.evaluate(outcomes)).toEqual(['drew', 'drew']);
});
