// The wheel, installed outside the checkout, in a real JupyterLab.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { PYTHON_PROGRAMS } from '../../tools/setup/python.mjs';
import { root } from '../../tools/setup/shell.mjs';
import { pixelsOf } from '../support/pixels.js';
import { test as base, expect } from '../support/test.js';

const SETTINGS = [
  ...['--no-browser', '--allow-root', '--ip=127.0.0.1', '--port=0', '--expose-app-in-browser'],
  // These would ask the internet.
  ...['--LabApp.news_url=None', '--LabApp.extension_manager=readonly'],
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
];

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  lab: async ({}, use) => {
    const [folder, token] = [mkdtempSync(join(tmpdir(), 'spindrift-lab-')), randomUUID()];
    cpSync(join(root, 'examples/notebook'), folder, { recursive: true });
    const homes = ['JUPYTER_CONFIG_DIR', 'JUPYTER_DATA_DIR', 'IPYTHONDIR'].map((name) => [
      name,
      join(folder, `.${name}`),
    ]);
    const env = { ...process.env, ...Object.fromEntries(homes), JUPYTER_TOKEN: token };
    const server = spawn(join(PYTHON_PROGRAMS, 'jupyter-lab'), SETTINGS, { cwd: folder, env });
    const ended = once(server, 'exit');
    const origin = await new Promise((resolve, reject) => {
      const lines = [];
      createInterface(server.stderr).on('line', (line) => {
        lines.push(line);
        const found = /http:\/\/127\.0\.0\.1:[1-9]\d*/.exec(line);
        if (found) resolve(found[0]);
      });
      ended.then(() => reject(new Error(lines.join('\n'))));
    });
    // It prints its address before it listens.
    await expect
      .poll(() =>
        fetch(`${origin}/api`).then(
          ({ ok }) => ok,
          () => false,
        ),
      )
      .toBe(true);
    await use({ folder, url: `${origin}/lab/tree/shoal.ipynb?token=${token}` });
    server.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  },
});

test.use({ draws: true, viewport: { width: 900, height: 900 }, contextOptions: { reducedMotion: 'reduce' } });

const sceneIn = (page) => page.locator('spindrift-ocean').evaluate(async (element) => (await element.ready).getScene());

test('the example shows its sea, edits it, measures it and saves it', async ({ page, context, lab, problems }) => {
  await page.goto(lab.url);
  const kernelStatus = () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status;
  await expect.poll(() => page.evaluate(kernelStatus)).toBe('idle');
  await page.evaluate(() => jupyterapp.shell.currentWidget.sessionContext.ready);
  await page.addStyleTag({ content: 'spindrift-ocean { width: 320px }' });
  const cells = page.locator('.jp-CodeCell');
  /** Runs a cell, or new code at the end, and gives what it prints. */
  const run = (index, code) =>
    page.evaluate(
      async ([index, code]) => {
        const { content } = jupyterapp.shell.currentWidget;
        if (code) content.model.sharedModel.insertCell(index, { cell_type: 'code', source: code });
        content.activeCellIndex = index;
        await jupyterapp.commands.execute('notebook:run-cell');
        const outputs = content.model.cells.get(index).outputs.toJSON();
        return outputs.map(({ text = '', evalue = '' }) => text + evalue).join('');
      },
      [index, code],
    );
  async function skyLight(name) {
    const element = page.locator('spindrift-ocean');
    await element.evaluate(async ({ ready }) => (await ready).render());
    const png = await element.locator('canvas').screenshot();
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
    const [red, , blue] = (await pixelsOf(page, png)).at(160, 4);
    return red / blue;
  }

  expect(await run(1)).toBe('');
  // The reader prefers reduced motion, and another setting must not undo that.
  await expect(page.locator('spindrift-ocean')).toHaveAttribute('paused');
  expect(await run(5, 'sea.quality = "low"')).toBe('');
  await expect(page.locator('spindrift-ocean')).toHaveAttribute('quality', 'low');
  expect(await page.locator('spindrift-ocean').getAttribute('paused')).toBe('');
  await expect(cells.first().getByText('Gauge', { exact: true })).toBeAttached();
  expect((await sceneIn(page)).terrain.columns).toBe(101);
  const byDay = await skyLight('day');
  await run(2);
  await expect.poll(async () => (await sceneIn(page)).sky?.sunElevation).toBe(6);
  expect(await skyLight('evening'), 'a low sun reddens the sky').toBeGreaterThan(1.05 * byDay);

  expect(await run(3)).toMatch(/^Hs at the gauge is \d/);
  const inTheOpen = `
sea.set("/terrain", None)
sea.set("/water/0/waves/sea", [swell])
sea.set("/sky/haze", "thick")
print(4 * (await sea.record(1800, [(0, 0), (500, 500), (-900, 300)], rate=1)).heights.std())
print(sea.error, (await sea.get_scene())["sky"])`;
  const [height, rest] = (await run(6, inTheOpen)).split('\n');
  // Four times the root of the area under a Gaussian of height 4 and width 0.015.
  expect(height / (4 * Math.sqrt(4 * 0.015 * Math.sqrt(2 * Math.PI)))).toBeCloseTo(1, 1);
  expect(rest).toMatch(/thick.* {'sunElevation': 6}$/);
  await expect(cells.first().getByRole('alert').filter({ hasText: 'thick' })).toBeVisible();

  await run(4);
  const shown = await sceneIn(page);
  await page.close();
  // JupyterLab's own complaints are not ours.
  problems.splice(0, problems.length, ...problems.filter((problem) => /spindrift|blob:|WGSL|While /.test(problem)));
  const reader = await context.newPage();
  await reader.setViewportSize({ width: 320, height: 180 });
  await context.setOffline(true);
  await reader.goto(pathToFileURL(join(lab.folder, 'shoal.html')).href);
  expect(await sceneIn(reader)).toEqual(shown);
});
