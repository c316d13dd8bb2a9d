import { explainShallows } from '../../web/playground/instruments/gauges/shallows.ts';
import { openWithoutPicture } from '../support/graph-editor.js';
import { expect, test } from '../support/test.js';
import { named } from '../support/work.js';

test.use({ viewport: { width: 900, height: 600 } });

test('a gauge in the shallows says why it reads low, and one in deep water does not', async ({ page }) => {
  const heights = [-40, -1, -1, -40, -1, -1];
  await openWithoutPicture(page, {
    terrain: { type: 'grid', origin: [-200, -100], cell: 200, columns: 3, heights },
    water: [{ waves: { components: 8, sea: [{ height: 2, period: 5 }] }, surf: { enabled: false } }],
    gauges: [
      { id: 'beach', position: [100, 0] },
      { id: 'offshore', position: [-195, 0] },
    ],
  });
  await named(page, 'Tools').click();
  await named(page, 'Wave gauges and spectrum').click();
  const sheet = page.locator('#drawer');
  await expect(sheet.getByRole('radio')).toHaveCount(2);
  await page.evaluate(() => ocean.step(10));
  await expect(sheet).toContainText('reads low because the water is only 1 m deep: waves fade');
  await sheet.getByRole('radio', { name: 'Show offshore' }).check();
  await expect(sheet).not.toContainText('reads low');
});

test('with surf, the reason is breaking or else the bed, and a full reading needs none', () => {
  const asked = { height: 2, wavelength: 100, depth: 1000 };
  const reason = (depth, height) => explainShallows(asked, { water: 0, depth }, { height }, true);
  expect(reason(1, 0.4)).toMatch(/waves over about 0\.66\sm break/);
  expect(reason(10, 1.2)).toContain('turn and spread out');
  expect([reason(10, 1.9), reason(60, 1.2)]).toEqual(['', '']);
});
