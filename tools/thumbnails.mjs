// Scales the pictures in docs/gallery/ down to the thumbnails of the playground's presets.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { root } from './setup/shell.mjs';
import { launchOptions } from './site/browser.mjs';

/** Runs in the page. @param {string} source */
async function shrink(source) {
  const size = { resizeWidth: 320, resizeHeight: 180, resizeQuality: /** @type {const} */ ('high') };
  const picture = await createImageBitmap(await (await fetch(source)).blob(), size);
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  return canvas.toDataURL('image/webp', 0.75).replace(/^.*,/, '');
}

const browser = await chromium.launch({ executablePath: launchOptions().executablePath });
const page = await browser.newPage();
for (const name of readdirSync(join(root, 'scenes')).map((file) => basename(file, '.json'))) {
  const jpeg = readFileSync(join(root, 'docs', 'gallery', `${name}.jpg`), 'base64');
  const webp = await page.evaluate(shrink, `data:image/jpeg;base64,${jpeg}`);
  writeFileSync(join(root, 'web', 'playground', 'presets', 'thumbnails', `${name}.webp`), webp, 'base64');
}
await browser.close();
