// Serves dist/ on loopback.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root } from '../setup/shell.mjs';

/**
 * @param {{ port?: number, base?: string, open?: boolean }} [options] Port 0 is any free one; a busy one moves up.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serveSite({ port = 0, base = '/', open = false } = {}) {
  if (!existsSync(join(root, 'dist', 'index.html'))) fail('There is no dist/ yet. Run: npm run build');
  const vite = await import('vite');
  const server = await vite.preview({
    configFile: false,
    root,
    base,
    appType: 'mpa',
    logLevel: 'warn',
    preview: { host: '127.0.0.1', port, open },
  });
  return { url: server.resolvedUrls?.local[0] ?? fail('The server did not start.'), close: () => server.close() };
}
