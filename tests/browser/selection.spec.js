import { everything } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

test.use({ draws: true });

/** In the page: the bytes of a screenshot. */
const screenshot = async () => [...new Uint8Array(await (await ocean.screenshot()).arrayBuffer())].join();

test('selecting, and occlusion, leave the scene and its screenshots as they were', async ({ page, openOcean }) => {
  await openOcean(everything());
  const [scene, plain] = [await page.evaluate(() => ocean.getScene()), await page.evaluate(screenshot)];
  const onCanvas = () =>
    page.evaluate(async () => {
      await ocean.render();
      return document.querySelector('canvas').toDataURL();
    });

  await test.step('a selection shows on the canvas alone', async () => {
    const unselected = await onCanvas();
    for (const thing of [
      { kind: 'water', id: 'sea' },
      { kind: 'object', id: 'crate' },
    ]) {
      expect(await page.evaluate((wanted) => ocean.select(wanted).then(() => ocean.selected), thing)).toEqual(thing);
      expect((await page.evaluate(screenshot)) === plain).toBe(true);
      if (thing.kind === 'water') expect((await onCanvas()) === unselected).toBe(false);
      else await onCanvas();
    }
    expect(await page.evaluate(() => ocean.getScene())).toEqual(scene);
  });

  await test.step('what is not there is refused', async () => {
    for (const thing of [{ kind: 'water', id: 'crate' }, { kind: 'boat', id: 'crate' }, 'crate']) {
      expect(await page.evaluate((wanted) => ocean.select(wanted).catch(({ code }) => code), thing)).toBe(
        'invalid-argument',
      );
    }
    expect(await page.evaluate(() => ocean.selected)).toEqual({ kind: 'object', id: 'crate' });
    expect(await page.evaluate(() => ocean.select(null).then(() => ocean.selected))).toBeNull();
  });

  await test.step('each mode draws the same, and counts the frame just drawn', async () => {
    for (const mode of ['off', 'pixel', 'both']) {
      await page.evaluate((name) => ocean.set('/render/occlusion', name), mode);
      expect((await page.evaluate(screenshot)) === plain, mode).toBe(true);
    }
    const counts = await page.evaluate(async () => {
      const before = ocean.stats().tiles.drawn;
      await ocean.set('/water', []);
      await ocean.render();
      return [before > 0, ocean.stats().tiles.drawn];
    });
    expect(counts).toEqual([true, 0]);
  });
});
