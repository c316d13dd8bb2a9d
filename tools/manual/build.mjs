// From README.md and docs/ to dist/manual/.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../setup/shell.mjs';
import { unlessUnchanged } from '../setup/stamp.mjs';

/** @param {string} folder From the repository's root. */
const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((file) => join(folder, file))
    .filter((file) => statSync(join(root, file)).isFile())
    .sort();

/** Call it after Vite, which empties dist/. The pages are kept elsewhere, and only made again when a source changes. */
export function buildManual() {
  const cache = join(root, 'node_modules', '.cache', 'spindrift-manual');
  const pages = join(cache, 'pages');
  const sources = [
    'README.md',
    'package-lock.json',
    'web/pages/icon.svg',
    ...['docs', 'tools/manual'].flatMap(filesIn),
  ];
  const inputs = sources.flatMap((file) => [file, readFileSync(join(root, file))]);
  mkdirSync(cache, { recursive: true });
  unlessUnchanged({ stamp: join(cache, 'stamp'), inputs, outputs: [pages] }, () => {
    rmSync(pages, { recursive: true, force: true });
    run(process.execPath, [join('tools', 'manual', 'generate.mjs'), pages]);
  });
  rmSync(join(root, 'dist', 'manual'), { recursive: true, force: true });
  cpSync(pages, join(root, 'dist', 'manual'), { recursive: true });
}
