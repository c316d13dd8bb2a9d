// A visitor makes a sunset swell, floats a boat of their own on pontoons, and loses none of it. Mouse and keys only.
import { dragBy } from '../support/graph-editor.js';
import { boxStl } from '../support/meshes.js';
import { dropFiles, expect, openPage, sceneOf, test } from '../support/test.js';

// Few device pixels, since the island is drawn after each edit.
test.use({ viewport: { width: 1100, height: 700 }, deviceScaleFactor: 0.125 });

test('a sunset swell and a boat on four pontoons are undone, redone and reloaded', async ({ page }) => {
  await openPage(page, 'index.html');
  await page.evaluate(() => ocean.render());
  const panel = page.locator('#panel');
  const named = (name) => page.getByRole('button', { name, exact: true });
  const versions = [await sceneOf(page)];
  const boat = () => versions.at(-1).objects.at(-1);

  /** Does what should be one step of undo. */
  async function step(act) {
    await act();
    await expect.poll(() => sceneOf(page)).not.toEqual(versions.at(-1));
    // Until the edits that the gesture queued have all come through.
    let scene;
    const isSettled = async () => {
      const before = JSON.stringify(scene);
      await page.evaluate(() => new Promise(requestAnimationFrame).then(() => ocean.idle()));
      scene = await sceneOf(page);
      return JSON.stringify(scene) === before;
    };
    await expect.poll(isSettled).toBe(true);
    versions.push(scene);
  }

  await step(() => dragBy(page, panel.getByRole('slider', { name: 'Sun', exact: true }), -65, 0, 2));
  expect(Math.abs(versions.at(-1).sky.sunElevation)).toBeLessThan(10);
  await step(() => dragBy(page, panel.getByRole('slider', { name: 'Swell', exact: true }), 20, 0, 2));
  expect(versions.at(-1).water[0].waves.sea[1].height).toBeGreaterThan(versions[0].water[0].waves.sea[1].height);

  // Padded to the size of a real model, which the address cannot hold.
  const bytes = `${boxStl([0, 0, 0], [3, 1.2, 8])}${'\n'.repeat(300_000)}`;
  await step(() => dropFiles(page, [{ name: 'skiff.stl', bytes }]));
  expect(boat().shape).toMatchObject({ type: 'mesh', asset: 'skiff.stl' });

  await panel.getByRole('button', { name: 'Scene', exact: true }).click();
  await panel.getByRole('button', { name: /^skiff/ }).click();
  for (let count = 1; count <= 4; count++) {
    await step(() => named('Add pontoon').click());
    expect(boat().pontoons).toHaveLength(count);
  }
  for (const [index, { id }] of boat().pontoons.entries()) {
    const before = boat().pontoons;
    const knob = page
      .locator('#handles')
      .getByRole('button', { name: `Pontoon ${id}`, exact: true })
      .locator('.knob');
    await step(() => dragBy(page, knob, 12, 6, 2));
    expect(boat().pontoons[index].position).not.toEqual(before[index].position);
    expect(boat().pontoons.toSpliced(index, 1)).toEqual(before.toSpliced(index, 1));
  }

  for (const earlier of versions.toReversed().slice(1)) {
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => sceneOf(page)).toEqual(earlier);
  }
  await expect(named('Undo')).toBeDisabled();
  for (const later of versions.slice(1)) {
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expect.poll(() => sceneOf(page)).toEqual(later);
  }

  // The page objects to being left until its work is stored.
  const isKept = () => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await expect.poll(() => new URL(page.url()).hash).toBe('');
  await expect.poll(isKept).toBe(true);
  await page.reload();
  await expect.poll(() => page.evaluate(() => window.ocean?.getScene())).toEqual(versions.at(-1));
});
