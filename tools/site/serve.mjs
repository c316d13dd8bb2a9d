// Serves dist/ on loopback, as the package's command does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serveDist, serveFolders } from '../../cli/server.mjs';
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

/** Serves examples/, and what its pages load from the rest of the checkout. */
export async function serveExamples() {
  const folders = ['examples', 'dist', 'node_modules/three'].map((folder) => [`/${folder}/`, join(root, folder)]);
  const { origin, close } = await serveFolders(Object.fromEntries(folders));
  return { url: `${origin}/examples/`, close };
}
