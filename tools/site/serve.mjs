// Serves dist/ on loopback, as the package's command does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serveDist } from '../../cli/server.mjs';
import { fail, root } from '../setup/shell.mjs';

/**
 * @param {{ port?: number, base?: string }} [options] Port 0 is any free one; a busy one moves up.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serveSite({ port = 0, base = '/' } = {}) {
  const dist = join(root, 'dist');
  if (!existsSync(join(dist, 'index.html'))) fail('There is no dist/ yet. Run: npm run build');
  return serveDist(dist, { port, base, movesUp: true });
}
