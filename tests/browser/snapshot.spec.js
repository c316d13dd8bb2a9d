// `ocean.snapshot()`, and what is built on it. The physics of resuming is in crate/tests/engine/snapshots.rs.
import { faultFile } from '../support/faults.js';
import { expect, test } from '../support/test.js';

const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

test('a snapshot opens as what is on screen, by link, and a restart goes to the start', async ({ page, openOcean }) => {
  const scene = JSON.parse(faultFile('link-after-driving.json'));
  await openOcean(scene);
  const [sender, reader] = await page.evaluate(async () => {
    const state = async (of) => ({
      boat: (await of.getObjects())[0],
      view: [of.time, of.following],
      ...of.getCamera(),
    });
    await Promise.all([ocean.drive('boat', { throttle: 1 }), ocean.follow('boat'), ocean.step(3)]);
    const link = await spindrift.encodeScene(await ocean.snapshot());
    const options = { scene: await spindrift.decodeScene(link), paused: true };
    window.other = await spindrift.createOcean(document.createElement('canvas'), options);
    const run = async (of) => [await state(of), await of.step(1).then(() => state(of))];
    return [await run(ocean), await run(other)];
  });
  expect(sender[0].boat.position[2]).toBeLessThan(-5);
  expect(reader[0].position).toEqual(near(sender[0].position));
  for (const [index, { boat, view, target }] of sender.entries()) {
    const [position, velocity] = [near(boat.position, 1), near(boat.velocity, 1)];
    expect(reader[index]).toMatchObject({ boat: { position, velocity }, view });
    expect(reader[index].target[2]).toBeCloseTo(target[2], 0);
  }
  expect(await page.evaluate(() => ocean.getScene()), 'taking one changes nothing').toEqual(scene);

  for (const name of ['ocean', 'other']) {
    const restarted = await page.evaluate(async (of) => {
      await window[of].restart();
      return [window[of].time, (await window[of].getObjects())[0].position];
    }, name);
    expect(restarted).toEqual([0, near(scene.objects[0].position)]);
  }

  await test.step('undo brings a removed object back where it was', async () => {
    const [before, after] = await page.evaluate(async () => {
      await Promise.all([ocean.drive('boat', { throttle: 1 }), ocean.step(1)]);
      const [checkpoint, before] = [ocean.checkpoint(), await ocean.getPose('boat')];
      await Promise.all([ocean.set('/objects/0', undefined), ocean.restore(checkpoint)]);
      return [before, await ocean.getPose('boat')];
    });
    expect(after).toEqual(before);
  });
});

test('an element that is scrolled back has its objects where they were', async ({ page, host }) => {
  const scene = JSON.stringify({ objects: [{ id: 'stone', position: [0, 5, 0] }] });
  const tag = (_, at) =>
    `<spindrift-ocean id="e${at}" style="width: 64px; margin-bottom: 100vh" scene='${at ? '{}' : scene}' ${at ? 'paused' : ''}></spindrift-ocean>`;
  await host(Array.from({ length: 8 }, tag).join(''));
  const first = page.locator('#e0');
  // No script may ask for its ocean, or it would never sleep. Its button tells the playground what it holds.
  const held = async () => {
    await page.evaluate(() =>
      Object.assign(window, { opened: undefined, open: (to) => Object.assign(window, { opened: `${to}` }) }),
    );
    await first.getByRole('button', { name: 'Open in the playground' }).dispatchEvent('click');
    await page.waitForFunction(() => opened);
    return page.evaluate(() => spindrift.decodeScene(opened));
  };
  await expect.poll(async () => (await held()).time).toBeGreaterThan(0.3);
  await first.evaluate((element) => element.toggleAttribute('paused'));
  const before = await held();
  expect(before.snapshot.bodies[0].position[1]).toBeLessThan(4.7);

  for (let at = 1; at < 8; at++) {
    await page.locator(`#e${at}`).scrollIntoViewIfNeeded();
    await expect(page.locator(`#e${at}`).getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  }
  await expect(first.getByRole('button', { name: 'Play', exact: true })).toHaveCount(0);
  await first.scrollIntoViewIfNeeded();
  expect(await held()).toEqual(before);
});
