// npm run gallery: remakes the pictures in docs/gallery/, as the built site draws them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './setup/shell.mjs';
import { ensureChromium } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

/** A preset, and further arguments for shot.mjs. @type {Record<string, string[]>} */
const PICTURES = {
  playground: ['island', '--playground', '--seconds', '3'],
  island: ['island', '--seconds', '3', '--set', '/camera={"position":[30,75,235],"target":[-10,0,0]}'],
  'open-sea': ['open-sea'],
  storm: ['storm'],
  sunset: ['sunset'],
  underwater: ['underwater', '--seconds', '2'],
  surf: ['surf'],
  river: ['river', '--seconds', '2'],
  harbour: ['harbour', '--seconds', '2'],
  crates: ['crates', '--seconds', '4'],
  alien: ['alien'],
  planet: ['planet'],
  night: ['open-sea', '--set', '/sky={"sunElevation":-13,"sunAzimuth":170}'],
};

ensureChromium();
await buildSite();
for (const [name, scene] of Object.entries(PICTURES)) {
  const out = join('docs', 'gallery', `${name}.jpg`);
  const options = ['--size', '1280x720', '--quality', 'high', '--out', out];
  execFileSync(process.execPath, [join('tools', 'shot.mjs'), ...scene, ...options], { cwd: root, stdio: 'inherit' });
}
execFileSync(process.execPath, [join('tools', 'thumbnails.mjs')], { cwd: root, stdio: 'inherit' });
