// What dist/ has only for the sake of the npm package.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/shell.mjs';
import { writeDeclarations } from './declarations.mjs';
import { manifest, reactTypes } from './element.mjs';

/** @param {string} entry */
const unbundled = (
  entry,
) => `// The entry for development servers. Vite before 8 copies a dependency's script to a cache, away from its wasm and
// presets, unless the entry has an extension such as this one.
export * from './${entry}.js';
`;

export function writePackageFiles() {
  const dist = join(root, 'dist');
  writeDeclarations(join(dist, 'types'));
  writeFileSync(join(dist, 'types', 'react.d.ts'), reactTypes());
  writeFileSync(join(dist, 'custom-elements.json'), `${JSON.stringify(manifest(), null, 2)}\n`);
  writeFileSync(join(dist, 'unbundled.jsx'), unbundled('spindrift-ocean'));
  for (const entry of ['host', 'three']) writeFileSync(join(dist, `${entry}-unbundled.jsx`), unbundled(entry));
}
