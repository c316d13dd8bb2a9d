// What the benchmark's cases share.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../setup/shell.mjs';
import { launchOptions } from '../site/browser.mjs';

/**
 * @typedef {object} Run
 * @property {(address: string, scene?: object) => Promise<string>} url Of a page of the site.
 * @property {string} seconds For which each frame time is sampled.
 * @property {boolean} listsPasses
 * @property {string[]} misses Each target that was not met.
 */

const VIEWPORT = { width: 640, height: 360 };

export function benchmarkSea(system = 'spectral') {
  const scene = JSON.parse(readFileSync(join(root, 'web', 'benchmark', 'sea.json'), 'utf8'));
  scene.water[0].waves.system = system;
  return scene;
}

/** @param {number} value */
export const brief = (value) => Number(value.toPrecision(3));

/**
 * Not synchronous, since this process is also serving the site.
 * @param {string} url
 * @param {string} seconds
 */
export async function timeFrames(url, seconds) {
  const script = join(root, 'tests', 'yardstick', 'frame-time.mjs');
  const args = [script, url, '--size', `${VIEWPORT.width}x${VIEWPORT.height}`, '--seconds', seconds];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: root });
  process.stderr.write(stderr);
  return JSON.parse(stdout);
}

/**
 * @template T
 * @param {string} url
 * @param {(page: import('playwright-core').Page) => Promise<T>} work
 */
export async function withPausedPage(url, work, viewport = VIEWPORT) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport });
    await page.goto(url.replace('?', '?paused&'));
    await page.waitForFunction(() => window.ocean, undefined, { timeout: 300_000 });
    return await work(page);
  } finally {
    await browser.close();
  }
}

/**
 * The yardstick's own frame time, for a case that is not a page's frame.
 * @param {Run} run
 * @returns {Promise<number>}
 */
export async function timeYardstick(run) {
  return (await timeFrames(await run.url('embed.html?quality=low&preset=open-sea'), '3')).yardstickMs;
}
