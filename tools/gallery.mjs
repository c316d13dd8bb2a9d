// npm run gallery [-- NAME...]: remakes the pictures in docs/gallery/, as the built site draws them, and the thumbnails.
// With no name, it also remakes the posters in docs/figures/.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './setup/shell.mjs';
import { ensureChromium } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

/** @param {string[]} names */
const clicking = (...names) => ['--playground', ...names.flatMap((name) => ['--click', name])];
/** @param {Record<string, unknown>} edits */
const setting = (edits) => Object.entries(edits).flatMap(([at, value]) => ['--set', `${at}=${JSON.stringify(value)}`]);

/** A preset, and further arguments for shot.mjs. @type {Record<string, string[]>} */
const PICTURES = {
  playground: ['island', '--playground', '--seconds', '3'],
  inspector: [
    'sunset',
    ...setting({
      '/sky/sunElevation': 9,
      '/camera': { position: [7, 3.2, 6], target: [0.8, 0.4, -1.4], fov: 42 },
      '/objects': [{ id: 'boat', shape: { type: 'motorboat' }, rotation: [0, 0.17, 0, 0.98] }],
    }),
    ...clicking('Scene', 'boat', 'One at each corner'),
    ...['--seconds', '2'],
  ],
  instruments: [
    'open-sea',
    ...setting({ '/water/0/waves/sea': [{ beaufort: 2 }, { height: 2.5, period: 8, spread: 8 }] }),
    ...clicking('Tools', 'Wave section'),
    ...['--seconds', '2'],
  ],
  island: ['island', '--seconds', '3', '--set', '/camera={"position":[30,75,235],"target":[-10,0,0]}'],
  'open-sea': ['open-sea'],
  storm: ['storm'],
  sunset: ['sunset'],
  underwater: ['underwater', '--seconds', '2'],
  surf: ['surf'],
  river: ['river', '--seconds', '2'],
  harbour: ['harbour', '--seconds', '2'],
  regatta: ['regatta', '--seconds', '4'],
  breakwater: ['breakwater', '--seconds', '1'],
  pond: ['pond', '--seconds', '2.4'],
  crates: ['crates', '--seconds', '4'],
  tsunami: ['tsunami', '--seconds', '11'],
  alien: ['alien'],
  planet: ['planet'],
  night: ['open-sea', '--set', '/sky={"sunElevation":-13,"sunAzimuth":170}'],
};

const named = process.argv.slice(2);
ensureChromium();
await buildSite();
for (const [name, scene] of Object.entries(PICTURES)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const out = join('docs', 'gallery', `${name}.jpg`);
  // The playground's panels need the room.
  const size = scene.includes('--playground') ? '1280x720' : '800x450';
  const options = ['--size', size, '--quality', 'ultra', '--out', out];
  execFileSync(process.execPath, [join('tools', 'shot.mjs'), ...options, ...scene], { cwd: root, stdio: 'inherit' });
}
execFileSync(process.execPath, [join('tools', 'thumbnails.mjs')], { cwd: root, stdio: 'inherit' });
if (named.length === 0) execFileSync(process.execPath, [join('tools', 'figures.mjs')], { cwd: root, stdio: 'inherit' });
