// The site generators that the embedding guide has recipes for. Only its test needs them, so they are installed into
// the user's cache, once, and stay out of package.json.
import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { userCacheDirectory } from './rust.mjs';
import { unlessUnchanged } from './stamp.mjs';

const FROM_NPM = {
  vitepress: { vitepress: '1.6.4' },
  docusaurus: {
    '@docusaurus/core': '3.10.2',
    '@docusaurus/faster': '3.10.2',
    '@docusaurus/preset-classic': '3.10.2',
    react: '19',
    'react-dom': '19',
  },
};

/** @param {string} name */
function cacheFolder(name) {
  const folder = join(userCacheDirectory(), 'spindrift', 'generators', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/**
 * A folder whose node_modules has this generator.
 * @param {keyof typeof FROM_NPM} name
 */
export function ensureNodeGenerator(name) {
  const cwd = cacheFolder(name);
  const manifest = JSON.stringify({ private: true, dependencies: FROM_NPM[name] });
  unlessUnchanged({ stamp: join(cwd, 'stamp'), inputs: [manifest], outputs: [join(cwd, 'node_modules')] }, () => {
    writeFileSync(join(cwd, 'package.json'), manifest);
    execSync('npm install --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd, stdio: 'inherit' });
  });
  return cwd;
}
