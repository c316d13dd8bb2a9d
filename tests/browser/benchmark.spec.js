// benchmark.html. It asserts what is counted, and no time.
import { expectAccessible } from '../support/axe.js';
import { expect, test } from '../support/test.js';

test.use({ draws: true, viewport: { width: 1000, height: 800 }, permissions: ['clipboard-read', 'clipboard-write'] });

const button = (page, name) => page.getByRole('button', { name });

test('it measures a scene, names the device, and copies its report', async ({ page }) => {
  await page.goto('benchmark.html');
  await page.getByLabel('Scene').selectOption('benchmark sea');
  await page.getByLabel('Quality').selectOption('low');
  for (const [label, value] of Object.entries({ Width: '100', Height: '50', Frames: '3' }))
    await page.getByLabel(label).fill(value);
  await button(page, 'Run').click();
  await expect(page.getByRole('status')).toHaveText('Done.');
  await expectAccessible(page, 'main');
  await page.screenshot({ path: test.info().outputPath('benchmark.png') });
  await button(page, 'Copy report').click();
  await expect(page.getByRole('status')).toContainText('copied');
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/^- GPU: .*swiftshader.*\n.*\n- 100x50 at low/);
  const [headings, , row] = report.match(/^\|.*/gm).map((line) => line.split('|').map((cell) => cell.trim()));
  const figures = Object.fromEntries(headings.map((name, index) => [name, Number(row[index])]).slice(2, -1));
  for (const name of ['GPU, ms', 'Memory, MB', 'Submissions', 'Dispatches', 'Draws'])
    expect(figures[name], name).toBeGreaterThan(0);
  // At the least, colour of 8 bytes and depth of 4 at low's smaller size, and the canvas's 4.
  expect(figures['Targets written, MB']).toBeGreaterThan((67 * 33 * 12 + 100 * 50 * 4) / 1e6);
  expect(report).toMatch(/^\| water \| [\d.]+ \|$/m);
});

test('it says so where there is no WebGPU', async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto('benchmark.html');
  await button(page, 'Run').click();
  await expect(page.getByRole('status')).toContainText('WebGPU');
  await expect(button(page, 'Run')).toBeEnabled();
});
