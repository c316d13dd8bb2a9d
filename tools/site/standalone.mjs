// The scripts that a page of one file and a notebook carry. Each is one chunk, which asks for no file by a real address.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/shell.mjs';

const ENTRIES = { 'standalone.js': 'engine.ts', 'widget.js': 'widget.ts' };

/**
 * @param {typeof import('vite')} vite
 * @param {import('vite').UserConfig} site The site's own, so that files get the names that they have in dist/.
 */
export async function buildStandalone(vite, site) {
  const [folder, options] = [join(root, 'web', 'standalone'), site.build?.rolldownOptions];
  for (const [name, entry] of Object.entries(ENTRIES)) {
    const output = { ...options?.output, codeSplitting: false };
    const built = await vite.build({
      ...site,
      configFile: false,
      mode: 'standalone',
      logLevel: 'warn',
      experimental: { renderBuiltUrl: (file) => `spindrift:/${file}` },
      build: {
        ...site.build,
        write: false,
        modulePreload: false,
        rolldownOptions: { ...options, input: join(folder, entry), preserveEntrySignatures: 'strict', output },
      },
    });
    const [{ code }] = /** @type {import('vite').Rolldown.RolldownOutput} */ (built).output;
    // Either would end a <script> element early.
    if (/<\/script|<!--/i.test(code)) throw new Error(`${name} cannot stand inside a page.`);
    writeFileSync(join(root, 'dist', name), code);
  }
  copyFileSync(join(folder, 'page.html'), join(root, 'dist', 'page.template'));
}
