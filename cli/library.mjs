// The built module, which reads scenes here exactly as it does in a page.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Failure } from './errors.mjs';

const MODULE = new URL('../dist/spindrift-ocean.js', import.meta.url);

export function distFolder() {
  const folder = fileURLToPath(new URL('.', MODULE));
  if (existsSync(MODULE)) return folder;
  throw new Failure(`${folder} has not been built. Run "npm run build", or install again with scripts allowed.`);
}

/** @returns {Promise<typeof import('../web/index.ts')>} */
export function loadLibrary() {
  distFolder();
  return import(MODULE.href);
}

/** @returns {Promise<typeof import('../web/standalone/page.ts')>} */
export function loadPacker() {
  distFolder();
  return import(new URL('page.js', MODULE).href);
}

/**
 * UTF-8, unless a byte-order mark says UTF-16, as in a page.
 * @param {string} path
 */
export async function readText(path) {
  /** @type {typeof import('@exodus/bytes/encoding-lite.js')} */
  const { legacyHookDecode } = await import(new URL('encoding.js', MODULE).href);
  return legacyHookDecode(readFileSync(path));
}
