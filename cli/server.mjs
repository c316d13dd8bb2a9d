// A static server on loopback.
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, isAbsolute, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { causeOf, Failure } from './errors.mjs';

const HOST = '127.0.0.1';
const MAX_PORTS_TRIED = 100;
/** The site's files are public, and with this a page on another port can load the module. */
const SITE_HEADERS = { 'access-control-allow-origin': '*' };

/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.ico': 'image/x-icon',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mp4': 'video/mp4',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webm': 'video/webm',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

/**
 * @typedef {object} Options
 * @property {number} [port] The default is any free one.
 * @property {boolean} [movesUp] Takes the next free port if that one is busy.
 * @property {Record<string, string>} [headers] Sent with every answer.
 * @property {(path: string, isFound: boolean) => void} [onFile] Hears of each file that is asked for.
 */

/**
 * @param {string} folder
 * @param {string} path
 */
export function isWithin(folder, path) {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** @param {string} path */
function statOf(path) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * The place on disk that an address's path names, if it is within one of the folders.
 * @param {Record<string, string>} folders
 * @param {string} pathname
 */
export function locate(folders, pathname) {
  const [start, folder] = Object.entries(folders).find(([prefix]) => pathname.startsWith(prefix)) ?? [];
  if (!start || !folder) return undefined;
  const decode = (/** @type {string} */ escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
  const path = join(folder, pathname.slice(start.length).replace(/(%[0-9a-f]{2})+/gi, decode));
  return isWithin(folder, path) ? path : undefined;
}

/**
 * @param {Record<string, string>} folders
 * @param {Options} options
 * @returns {import('node:http').RequestListener}
 */
const answerFrom =
  (folders, { headers, onFile }) =>
  (request, response) => {
    /** @type {(status: number, more?: Record<string, string | number>) => import('node:http').ServerResponse} */
    const start = (status, more) =>
      response.writeHead(status, { 'content-type': 'text/plain', 'cache-control': 'no-cache', ...headers, ...more });
    if (request.method !== 'GET' && request.method !== 'HEAD') return start(405, { allow: 'GET, HEAD' }).end();
    const url = URL.parse(`http://${HOST}${request.url}`);
    const named = url && locate(folders, url.pathname);
    if (!url || !named) return start(404).end('Not found\n');

    const isFolder = statOf(named)?.isDirectory();
    const path = isFolder ? join(named, 'index.html') : named;
    const stat = statOf(path);
    onFile?.(path, Boolean(stat?.isFile()));
    if (!stat?.isFile()) return start(404).end('Not found\n');
    // The page's relative addresses need the slash.
    if (isFolder && !url.pathname.endsWith('/')) {
      return start(302, { location: `./${url.pathname.split('/').at(-1)}/${url.search}` }).end();
    }

    const etag = `W/"${stat.size}-${stat.mtimeMs}"`;
    const file = { etag, 'content-type': TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream' };
    if (request.headers['if-none-match'] === etag) return start(304, file).end();
    start(200, { ...file, 'content-length': stat.size });
    return request.method === 'HEAD' ? response.end() : pipeline(createReadStream(path), response, () => {});
  };

/**
 * @param {Record<string, string>} folders Each folder, by the path that its addresses start with, such as `/`.
 * @param {Options} [options]
 * @returns {Promise<{ origin: string, close: () => Promise<void> }>}
 */
export async function serveFolders(folders, options = {}) {
  const { port: wanted = 0, movesUp } = options;
  const server = createServer(answerFrom(folders, options));
  for (let port = wanted; !server.listening; port++) {
    await once(server.listen(port, HOST), 'listening').catch((error) => {
      if (movesUp && error.code === 'EADDRINUSE' && port < wanted + MAX_PORTS_TRIED) return;
      throw new Failure(`Could not use port ${port}: ${causeOf(error)}. Choose another with --port.`);
    });
  }
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { origin: `http://${HOST}:${port}`, close };
}

/**
 * Serves a built site, for `npm start`, the `serve` command and the tests.
 * @param {string} dist
 * @param {{ port?: number, movesUp?: boolean, base?: string }} options
 */
export async function serveDist(dist, { base = '/', ...options }) {
  const { origin, close } = await serveFolders({ [base]: dist }, { ...options, headers: SITE_HEADERS });
  return { url: origin + base, close };
}
