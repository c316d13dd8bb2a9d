// A scene named on the command line, read and checked along with its assets.
// The module loads assets only over HTTP, so the files around the scene are served for as long as it is open.
import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { causeOf, Failure } from './errors.mjs';
import { loadLibrary, readText } from './library.mjs';
import { isWithin, locate, serveFolders } from './server.mjs';

/**
 * @typedef {import('../web/index.ts').Scene} Scene
 *
 * @typedef {object} OpenScene
 * @property {string} name For messages.
 * @property {Scene} scene
 * @property {string} root The folder outside which nothing is read.
 * @property {Map<string, string>} files The path of each asset that is on this machine, by its name.
 * @property {string[]} read The paths that loading the scene read, in order.
 * @property {string} origin Of the server.
 * @property {string} secret The path that all of the server's addresses start with.
 * @property {string} baseUrl
 * @property {(error: unknown) => unknown} explain Turns the module's refusal into a message about this file.
 */

const MAX_FILE_BYTES = 256 * 2 ** 20;
const LINK = /#s=|^\d+\.[\w-]+\.[0-9a-f]{8}$/;

export const SOURCE_HELP = "FILE is a scene file. It may also be a preset's name or a link.";

/** @param {string} address */
export const isRelative = (address) => !/^\s*(https?:|[/\\]{2})/i.test(address);

/** @param {string} name */
const urlPointer = (name) => `/assets/${name.replaceAll('~', '~0').replaceAll('/', '~1')}/url`;

/** @param {string} path */
const shown = (path) => relative('.', path) || '.';

/** @param {string} file */
async function readSceneFile(file) {
  try {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Error('it is larger than the limit of 256 MB');
    const text = await readText(file);
    if (/^\s*[{/]/.test(text) && text.includes('\ufffd')) {
      const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
      console.error(`${file}: warning: line ${line} has characters that could not be read. Save the file as UTF-8.`);
    }
    // With a space, a file of one word is not taken for a preset's name.
    return `${text} `;
  } catch (error) {
    throw new Failure(`${file}: could not be read: ${causeOf(error)}.`);
  }
}

/** @param {string} source */
async function sceneText(source) {
  const { decodeScene, encodeScene, presetNames } = await loadLibrary();
  if (existsSync(source)) return readSceneFile(source);
  if (presetNames.includes(source)) return JSON.stringify(await decodeScene(await encodeScene(source)));
  return LINK.test(source) ? JSON.stringify(await decodeScene(source)) : readSceneFile(source);
}

/**
 * @param {string} text
 * @returns {Promise<Scene>}
 */
async function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    const { decodeScene, encodeScene } = await loadLibrary();
    return decodeScene(await encodeScene(text)); // The engine knows about comments.
  }
}

/**
 * @param {string} source A file, a preset's name or a link.
 * @param {Record<string, string>} folders More to serve, by their paths under the secret one.
 * @param {(open: OpenScene) => Promise<void>} use
 */
export async function withScene(source, folders, use) {
  const { checkScene, OceanError } = await loadLibrary();
  const isFile = existsSync(source);
  const name = isFile || !LINK.test(source) ? source : 'The link';
  const folder = isFile ? dirname(resolve(source)) : resolve();
  // A scene may be a stranger's, and must not put just any file of this machine into a link.
  const root = isWithin(resolve(), folder) ? resolve() : folder;
  // Other programs can reach loopback too.
  const secret = `/${randomUUID()}/`;
  const local = { [`${secret}files/`]: root };
  const more = Object.fromEntries(Object.entries(folders).map(([path, served]) => [secret + path, served]));
  /** @type {{ path: string, isFound: boolean }[]} */
  const asked = [];
  const { origin, close } = await serveFolders(
    { ...local, ...more },
    { onFile: (path, isFound) => asked.push({ path, isFound }) },
  );
  const rootUrl = `${origin}${secret}files/`;
  const way = relative(root, folder).split(sep).filter(Boolean);
  const baseUrl = rootUrl + way.map((part) => `${encodeURIComponent(part)}/`).join('');

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof OceanError)) return error;
    const message = error.message.replaceAll(baseUrl, '').replaceAll(rootUrl, '');
    const place = error.path && !message.includes(error.path) ? `${error.path}: ` : '';
    return new Failure(`${name}: ${place}${message} [${error.code}]`);
  }

  try {
    const text = await sceneText(source);
    const refusal = await checkScene(text, { baseUrl }).catch((error) => error);
    // Of a missing file, more can be said below than the server's 404.
    if (refusal && refusal.code !== 'load-failed') throw refusal;
    const scene = await parse(text);
    const files = new Map();
    const faults = [];
    for (const [asset, { url }] of Object.entries(scene.assets ?? {})) {
      if (url === undefined || !isRelative(url)) continue;
      const path = locate(local, new URL(url, baseUrl).pathname);
      const fault = path
        ? faultOf(path)
        : `"${url}" leads out of ${root}. Write it relative to the scene, and run this in a folder that holds both`;
      if (fault) faults.push(`${name}: ${urlPointer(asset)}: ${fault}. [load-failed]`);
      else files.set(asset, path);
    }
    if (faults.length > 0) throw new Failure(faults.join('\n'));
    if (refusal) throw refusal;

    for (const path of new Set(asked.flatMap(({ path, isFound }) => (isFound ? [] : path)))) {
      console.error(`${name}: warning: a mesh asks for ${shown(path)}, which is missing, and is drawn without it.`);
    }
    const read = asked.flatMap(({ path, isFound }) => (isFound ? path : []));
    await use({ name, scene, root, files, read, origin, secret, baseUrl, explain });
  } catch (error) {
    throw explain(error);
  } finally {
    await close();
  }
}

/** @param {string} path An asset's. */
function faultOf(path) {
  try {
    const stat = statSync(path);
    if (!stat.isFile()) return `${shown(path)} is not a file`;
    return stat.size > MAX_FILE_BYTES ? `${shown(path)} is larger than the limit of 256 MB` : undefined;
  } catch (error) {
    return `could not read ${shown(path)}: ${causeOf(error)}`;
  }
}
