import { readdirSync, readFileSync } from 'node:fs';
import { expect, library, test } from '../support/test.js';

const presets = readdirSync(new URL('../../scenes/', import.meta.url)).map((file) => file.replace('.json', ''));

test('every preset is offered, and its link is short enough to paste anywhere', async () => {
  const { presetNames, encodeScene } = await library();
  expect([...presetNames].sort()).toEqual([...presets].sort());
  for (const preset of presets) {
    const link = await encodeScene(readFileSync(new URL(`../../scenes/${preset}.json`, import.meta.url), 'utf8'));
    // The rest of 2,000 characters is room for the address and a dozen edits.
    expect(link.length, preset).toBeLessThan(1700);
  }
});

// Several on one device, since the presets have most of their shaders in common.
for (const share of [0, 1, 2].map((rest) => presets.filter((_, index) => index % 3 === rest)))
  test(`${share.join(', ')} look as they should`, async ({ page, openOcean }) => {
    test.slow();
    await openOcean({}, { body: '<canvas width="320" height="180"></canvas>', quality: 'high' });
    for (const preset of share) {
      const bytes = await page.evaluate(async (name) => {
        await ocean.setScene(name);
        await ocean.step(0.5);
        return [...new Uint8Array(await (await ocean.screenshot()).arrayBuffer())];
      }, preset);
      // Rasterisers place sparks and foam edges a little differently; a change of colour, light or shape is far over this.
      expect.soft(Buffer.from(bytes)).toMatchSnapshot(`${preset}.png`, { threshold: 0.04, maxDiffPixelRatio: 0.02 });
      // No such noise is this strong, and a far boat has more pixels than this.
      expect.soft(Buffer.from(bytes)).toMatchSnapshot(`${preset}.png`, { threshold: 0.25, maxDiffPixels: 30 });
    }
  });
