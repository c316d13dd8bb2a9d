// Links as chat programs and strangers hand them over.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import { hidePicture, openWithoutPicture } from '../support/graph-editor.js';
import { boxStl } from '../support/meshes.js';
import { openSea } from '../support/scenes.js';
import { expect, library, sceneOf, test } from '../support/test.js';
import { isOpen, savedBy, still, withMesh } from '../support/work.js';

test.use({ viewport: { width: 900, height: 600 } });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const paste = (page, hash) => page.evaluate((text) => location.assign(text), hash);

/** By `docs/links.md`, and with none of the checks that `encodeScene` makes. */
function hashOf(content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  const signed = `1.${deflateRawSync(text).toString('base64url')}`;
  return `#s=${signed}.${crc32(signed).toString(16).padStart(8, '0')}`;
}

test('every preset’s link is under 2,000 characters after a dozen edits, with the camera and the time', async () => {
  const { presetNames, encodeScene, decodeScene } = await library();
  for (const name of presetNames) {
    const scene = JSON.parse(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url), 'utf8'));
    Object.assign(scene, { title: 'Evening swell off the point', seed: 48271, gravity: 9.79, time: 1234.567 });
    scene.camera = { position: [-123.456, 17.891, 234.567], target: [12.345, -0.678, 98.765], fov: 42 };
    scene.sky = { ...scene.sky, sunElevation: 12.7, sunAzimuth: 247.3, clouds: 0.63, haze: 0.37 };
    Object.assign(scene.water[0], { density: 1019, current: [0.35, 0, -0.15], maskDepth: 6.5 });
    scene.objects = [...(scene.objects ?? []), { id: 'mine', material: 'steel', position: [14.237, 2.5, -31.882] }];
    scene.gauges = [{ id: 'pier', position: [41.3, -17.9] }];
    const address = `https://some-owner.github.io/spindrift/#s=${await encodeScene(scene)}`;
    expect.soft(address.length, name).toBeLessThan(2000);
    expect(await decodeScene(address)).toEqual(scene);
  }
});

test('a link that nobody could open is refused to its maker', async () => {
  const scene = { assets: { flat: { data: 'A'.repeat(40 * 2 ** 20) } } };
  await expect((await library()).encodeScene(scene)).rejects.toMatchObject({ code: 'limit' });
});

test('a pasted link gives its scene or a notice, and gets no more than a stranger should', async ({ page, site }) => {
  await openWithoutPicture(page, openSea(2));
  const whole = hashOf({ title: 'Whole' });

  await test.step('every cut and a change at every place', async () => {
    const places = [...whole].map((_, at) => at).slice(1);
    const changed = places.map((at) => `${whole.slice(0, at)}${whole[at] === 'x' ? 'y' : 'x'}${whole.slice(at + 1)}`);
    const unreported = await page.evaluate(
      async (hashes) => {
        const [box, silent] = [document.querySelector('#notice'), []];
        for (const hash of hashes) {
          box.hidden = true;
          const answered = new Promise((resolve) => {
            new MutationObserver(resolve).observe(box, { attributes: true });
          });
          location.assign(hash);
          await answered;
          if (box.hidden || !box.textContent.includes('damaged')) silent.push(hash);
        }
        return silent;
      },
      [...places.map((at) => whole.slice(0, at)), ...changed],
    );
    expect(unreported).toEqual([]);
    expect(await sceneOf(page)).toEqual(openSea(2));
  });

  await test.step('what chat programs do to an address does no harm', async () => {
    const manglings = [
      (hash) => hash.replace('=', '%3D'),
      (hash) => `${hash.slice(0, 12)} ${hash.slice(12)}%29`,
      (hash) => `${hash}?utm_source=chat`,
    ];
    for (const [seed, mangle] of manglings.entries()) {
      await paste(page, mangle(hashOf({ seed })));
      await expect.poll(() => sceneOf(page)).toEqual({ seed });
      await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
    }
  });

  await test.step('its text stays text', async () => {
    const markup = '<img src=x id=planted>';
    await paste(page, hashOf({ [markup]: 1 }));
    await expect(page.getByRole('alert')).toContainText(markup);
    await paste(page, hashOf({ title: markup, objects: [{ id: markup }] }));
    await button(page, 'Scene').click();
    await expect(page.locator('#panel')).toContainText(markup);
    await expect(page.locator('#planted')).toHaveCount(0);
    await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
  });

  await test.step('inflation is capped, and assets load only over http(s), unnamed and within the limit', async () => {
    const requests = [];
    await page.route('**/huge.stl', async (route) => {
      requests.push(await route.request().allHeaders());
      await route.fulfill({ headers: { 'content-length': String(257 * 2 ** 20) }, body: 'solid' });
    });
    await page.context().addCookies([{ name: 'user', value: 'me', url: site }]);
    const before = await sceneOf(page);
    const refused = [
      [`{${' '.repeat(40 * 2 ** 20)}}`, '32 MB'],
      [withMesh('huge.stl'), '256 MB'],
      ...['data:,solid', 'blob:hull', 'file:hull.stl', `${site.replace('//', '//me:secret@')}huge.stl`].map((url) => [
        withMesh(url),
        'http or https',
      ]),
    ];
    for (const [content, cause] of refused) {
      await page.locator('#notice').evaluate((box) => box.toggleAttribute('hidden', true));
      await paste(page, hashOf(content));
      await expect(page.getByRole('alert')).toContainText(cause);
    }
    expect(requests.map(({ cookie, referer }) => [cookie, referer])).toEqual([[undefined, undefined]]);
    expect(await sceneOf(page)).toEqual(before);
  });
});

test('a link keeps its assets, or a file is offered instead', async ({ page, context, site }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.route('**/hull.stl', (route) => route.fulfill({ body: boxStl([0, 0, 0], [1, 1, 2]) }));
  await openWithoutPicture(page, withMesh('hull.stl'));
  const { decodeScene } = await library();

  await button(page, 'Copy link').click();
  await expect(page.locator('#notice')).toContainText('Link copied');
  const copied = await decodeScene(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied.assets, 'it may be opened from another page').toEqual({ hull: { url: `${site}hull.stl` } });

  await page.evaluate((scene) => ocean.setScene(scene, { baseUrl: 'yard/' }), withMesh('hull.stl'));
  await expect.poll(() => decodeScene(page.url())).toEqual(withMesh(`${site}yard/hull.stl`));
  expect(await sceneOf(page)).toEqual(withMesh('hull.stl'));

  const noise = createHash('shake256', { outputLength: 900_000 }).update('noise').digest('base64');
  const large = { title: 'Large', assets: { noise: { data: noise } } };
  await page.evaluate((scene) => ocean.setScene(scene), large);
  await expect(page.locator('#notice')).toContainText('the address no longer holds it');
  await expect.poll(() => new URL(page.url()).hash).toBe('');
  await button(page, 'Copy link').click();
  await expect(page.getByRole('alert')).toContainText('too large for a link');
  const view = { camera: await page.evaluate(() => ocean.getCamera()), time: 0 };
  expect(await savedBy(page, () => button(page, 'Save file').click())).toEqual({ ...large, ...view });
  await expect(button(page, 'Save file')).toHaveCount(0);
});

test('a boat is driven, the link is copied, and another browser opens on that boat under way', async ({
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const boat = { id: 'boat', shape: { type: 'motorboat' }, position: [0, -0.2, 0], motor: {} };
  await openWithoutPicture(page, still('Outing', { objects: [boat] }));
  await page.evaluate(() => {
    const drive = ocean.drive.bind(ocean);
    ocean.drive = (id, helm) => drive(id, helm).then(() => Object.assign(window, { throttle: helm.throttle }));
  });
  await button(page, 'Drive').click();
  await page.keyboard.down('w');
  await page.waitForFunction(() => window.throttle === 1);
  await page.evaluate(() => ocean.step(4).then(() => ocean.pause()));
  await button(page, 'Copy link').click();
  await expect(page.locator('#notice p')).toHaveText('Link copied.');

  const onScreen = (where) =>
    where.evaluate(async () => {
      const [{ position, velocity }] = await ocean.getObjects();
      return { position, velocity, eye: ocean.getCamera().position };
    });
  const sent = await onScreen(page);
  expect(Math.hypot(...sent.position)).toBeGreaterThan(10);

  const reader = await (await browser.newContext()).newPage();
  await hidePicture(reader);
  await reader.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await isOpen(reader);
  const near = (vector) => vector.map((value) => expect.closeTo(value, 2));
  expect(await onScreen(reader)).toEqual({
    position: near(sent.position),
    velocity: near(sent.velocity),
    eye: near(sent.eye),
  });

  await reader.evaluate(() => ocean.step(1));
  const later = await onScreen(reader);
  expect(Math.hypot(...later.velocity), 'it holds its speed').toBeGreaterThan(0.9 * Math.hypot(...sent.velocity));
  expect(Math.hypot(...later.eye.map((at, axis) => at - sent.eye[axis])), 'and the camera keeps up').toBeGreaterThan(2);
  await button(reader, 'Restart').click();
  await expect.poll(async () => (await onScreen(reader)).position).toEqual(near(boat.position));
  await reader.context().close();

  await test.step('states that make the link long are named, and the file that is offered has them', async () => {
    await page.keyboard.up('w');
    await page.evaluate(async () => {
      await ocean.set('/objects/-', { id: 'crate', position: [0, 1, 0], scatter: { count: 100 } });
      await ocean.step(0.2);
    });
    await button(page, 'Copy link').click();
    await expect(page.locator('#notice')).toContainText('With the states of its objects it has');
    const { snapshot } = await savedBy(page, () => button(page, 'Save file').click());
    expect(snapshot.bodies).toHaveLength(101);
  });
});
