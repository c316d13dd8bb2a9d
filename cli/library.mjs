// The built module, which reads scenes here exactly as it does in a page.
import { existsSync } from 'node:fs';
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
