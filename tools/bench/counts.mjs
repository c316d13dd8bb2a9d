// What a step and a frame ask of WebGPU, from benchmark.html. The counts are the same on every GPU.
import { launchOptions } from '../site/browser.mjs';

/** @type {Record<string, number>} */
const TARGETS = { Submissions: 3, 'Submissions in 60 steps': 10, 'Main thread, ms': 1 };
const SHOWN = [...Object.keys(TARGETS), 'Passes', 'Dispatches', 'Draws', 'Targets written, MB'];

/** @param {import('./measure.mjs').Run} run */
export async function measureCounts(run) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(await run.url('benchmark.html'));
    await page.getByLabel('Scene').selectOption('island');
    for (const [label, value] of Object.entries({ Width: '640', Height: '360', Frames: '24' })) {
      await page.getByLabel(label).fill(value);
    }
    await page.getByRole('button', { name: 'Run' }).click();
    await page.getByText('Done.').waitFor({ timeout: 900_000 });
    const cells = await page.getByRole('table').first().locator('th, td').allTextContents();
    const figure = (/** @type {string} */ name) => Number(cells[cells.length / 2 + cells.indexOf(name)]);
    console.log('A step and a frame of island');
    console.table(Object.fromEntries(SHOWN.map((name) => [name, { ours: figure(name), target: TARGETS[name] ?? '' }])));
    for (const [name, target] of Object.entries(TARGETS)) {
      if (!(figure(name) <= target)) run.misses.push(`${name}: over ${target}`);
    }
  } finally {
    await browser.close();
  }
}
