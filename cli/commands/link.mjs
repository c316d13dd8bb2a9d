import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { addressOption, oneFile } from '../arguments.mjs';
import { embedAssets } from '../embed-assets.mjs';
import { Failure } from '../errors.mjs';
import { loadLibrary } from '../library.mjs';
import { isRelative, SOURCE_HELP, withScene } from '../scene.mjs';
import { DEFAULT_PORT } from './serve.mjs';

/** Firefox's limit, the lowest among browsers with WebGPU. */
const MAX_LENGTH = 2 ** 20;
/** More than this never packs small enough. */
const MAX_ASSET_BYTES = 10_000_000;
/** What chat and mail programs can be trusted to keep whole. */
const SAFE_LENGTH = 2000;
const DEFAULT_BASE = `http://127.0.0.1:${DEFAULT_PORT}/`;

export const HELP = `Usage: spindrift-ocean link FILE [options]

Checks a scene, and prints a link that holds it. Assets beside the file go into the link.
${SOURCE_HELP}

  --base URL     The playground or embed.html that opens it. The default is that of "serve", ${DEFAULT_BASE}
  --text         Prints only the text after "#s=", for the element's scene attribute
  --assets URL   Where the scene's folder is published. The link then holds the assets' addresses, not their data`;

/**
 * @param {import('../scene.mjs').Scene} original
 * @param {URL} folder
 */
function withPublishedAssets(original, folder) {
  const scene = structuredClone(original);
  for (const asset of Object.values(scene.assets ?? {})) {
    if (asset.url !== undefined && isRelative(asset.url)) asset.url = new URL(asset.url, folder).href;
  }
  return scene;
}

/** @param {import('../scene.mjs').OpenScene} open */
function tooLarge({ name, files }) {
  const remedy =
    files.size > 0
      ? 'Publish its assets and give their folder with --assets, or share the files.'
      : "Share the file, or give its address as the element's src.";
  return new Failure(`${name}: this scene is too large for a link. ${remedy} [limit]`);
}

/** @param {import('../scene.mjs').OpenScene} open */
function withEmbeddedAssets(open) {
  const paths = [...new Set([...open.files.values(), ...open.read])];
  if (paths.reduce((sum, path) => sum + statSync(path).size, 0) > MAX_ASSET_BYTES) throw tooLarge(open);
  const { scene, embedded } = embedAssets(open);
  if (embedded.length > 0) console.error(`The link holds ${embedded.map((path) => relative('.', path)).join(', ')}.`);
  return scene;
}

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { base: { type: 'string', default: DEFAULT_BASE }, text: { type: 'boolean' }, assets: { type: 'string' } },
  });
  const address = addressOption('--base', values.base);
  const published = values.assets === undefined ? undefined : addressOption('--assets', values.assets);
  await withScene(oneFile(positionals), {}, async (open) => {
    const { encodeScene } = await loadLibrary();
    const text = await encodeScene(published ? withPublishedAssets(open.scene, published) : withEmbeddedAssets(open));
    address.hash = `s=${text}`;
    const link = values.text ? text : address.href;
    if (link.length > MAX_LENGTH) throw tooLarge(open);
    if (link.length > SAFE_LENGTH && !values.text) {
      console.error(`${open.name}: warning: the link has ${link.length} characters, and a chat may cut it short.`);
    }
    console.log(link);
  });
}
