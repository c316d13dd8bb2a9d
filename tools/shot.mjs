// Writes a PNG of a scene as the built site in dist/ draws it.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readText } from '../cli/library.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { fail } from './setup/shell.mjs';
import { launchOptions, WITHOUT_PLAY_BUTTON, watchProblems } from './site/browser.mjs';
import { serveSite } from './site/serve.mjs';

const USAGE = `usage: node tools/shot.mjs PRESET|SCENE.json [options]
  -o, --out FILE        default shot.png
  --size WxH            default 960x540
  --quality LEVEL       default high
  --seconds N           steps this long first
  --set POINTER=JSON    edits the scene first; may be repeated
  --playground          shows the playground's interface too
  --click NAME          clicks that button of the playground first; may be repeated`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', short: 'o', default: 'shot.png' },
    size: { type: 'string', default: '960x540' },
    quality: { type: 'string', default: 'high' },
    seconds: { type: 'string', default: '0' },
    set: { type: 'string', multiple: true, default: [] },
    playground: { type: 'boolean' },
    click: { type: 'string', multiple: true, default: [] },
    help: { type: 'boolean' },
  },
});
const [source] = positionals;
const [width = 0, height = 0] = values.size.split('x').map(Number);
if (values.help || !source || !(width > 0 && height > 0)) fail(USAGE);
const edits = values.set.map((edit) => /^([^=]*)=(.+)$/s.exec(edit)?.slice(1) ?? fail(USAGE));

ensurePackages();
const { chromium } = await import('playwright-core');
const site = await serveSite();
const browser = await chromium.launch(launchOptions());
try {
  const { encodeScene } = await import(new URL('../dist/spindrift-ocean.js', import.meta.url).href);
  const address = new URL(values.playground ? 'index.html' : 'embed.html', site.url);
  address.search = `paused&quality=${values.quality}`;
  if (source.endsWith('.json') || existsSync(source)) address.hash = `s=${await encodeScene(await readText(source))}`;
  else address.searchParams.set('preset', source);

  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(600_000);
  watchProblems(page, (problem) => {
    console.error(problem);
    process.exitCode = 1;
  });
  await page.goto(address.href);
  await page.waitForFunction(() => window.ocean || document.querySelector('#notice:not([hidden])'));
  if (await page.isVisible('#notice')) throw new Error(await page.innerText('#notice p'));
  await page.evaluate(async (all) => {
    for (const [pointer = '', json = ''] of all) await window.ocean?.set(pointer, JSON.parse(json));
  }, edits);
  for (const name of values.click) await page.getByRole('button', { name, exact: true }).first().click();
  await page.evaluate(async (seconds) => {
    await window.ocean?.step(seconds);
    await window.ocean?.render({ still: true });
    // An instrument draws only when its own readbacks, which queue behind that frame, have come.
    for (let round = 0; round < 8; round++) {
      await window.ocean?.sampleWater([[0, 0]]);
      await new Promise(requestAnimationFrame);
    }
  }, Number(values.seconds));
  await page.screenshot({ path: values.out, ...WITHOUT_PLAY_BUTTON });
  console.log(`Wrote ${values.out}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await browser.close();
  await site.close();
}
