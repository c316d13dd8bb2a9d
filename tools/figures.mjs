// node tools/figures.mjs [NAME...]: remakes the posters of the scenes in docs/figures/, as dist/ draws them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { root } from './setup/shell.mjs';
import { launchOptions, WITHOUT_PLAY_BUTTON } from './site/browser.mjs';
import { serveSite } from './site/serve.mjs';

const folder = join(root, 'docs', 'figures');
const all = readdirSync(folder).flatMap((file) => (file.endsWith('.json') ? file.slice(0, -'.json'.length) : []));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const { encodeScene } = await import(new URL('../dist/spindrift-ocean.js', import.meta.url).href);
const site = await serveSite();
const browser = await chromium.launch(launchOptions());
try {
  // One page, so that the figures share their shaders.
  const page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  page.setDefaultTimeout(600_000);
  await page.goto(`${site.url}embed.html?paused&quality=high&no-open#s=${await encodeScene({})}`);
  await page.waitForFunction(() => window.ocean);
  for (const name of names) {
    await page.evaluate(
      async (scene) => {
        await window.ocean?.setScene(scene);
        await window.ocean?.step(8);
        await window.ocean?.render({ still: true });
      },
      readFileSync(join(folder, `${name}.json`), 'utf8'),
    );
    await page.screenshot({ path: join(folder, `${name}.jpg`), ...WITHOUT_PLAY_BUTTON });
    console.log(`Wrote docs/figures/${name}.jpg`);
  }
} finally {
  await browser.close();
  await site.close();
}
