import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { parseArgs } from 'node:util';
import { oneFile, refuseOption } from '../arguments.mjs';
import { causeOf, Failure, UsageError, writing } from '../errors.mjs';
import { loadPacker } from '../library.mjs';
import { drawingFolders, drawPicture, FORMATS, QUALITIES } from '../picture.mjs';
import { SOURCE_HELP, withScene } from '../scene.mjs';

const POSTER = { width: 960, height: 540, type: 'image/jpeg', seconds: 0 };

export const HELP = `Usage: spindrift-ocean page FILE -o OUT.html [options]

Writes one HTML file that holds the scene, its assets, a poster and the engine. It works from disk and with no network.
${SOURCE_HELP}

  -o, --out FILE    Ends in .html
  --expose SLIDER   Adds a slider, as in "/sky/sunElevation;label=Sun". Give it once for each
  --labels LIST     Labels in the picture, as in "Buoy@buoy, Reef@10 -40"
  --gauge PLACE     Plots the water at a gauge's id, or at "x z"
  --alt TEXT        Describes the picture. The default is the scene's title
  --quality LEVEL   ${QUALITIES.join(', ')}. By default it suits the reader's GPU
  --paused          Starts at rest
  --no-controls     Readers cannot look around
  --poster FILE     A picture of your own. By default one is drawn, as "render" does
  --no-poster       Has none, and needs no browser
  --browser PATH    The browser that draws the poster
  --software        Draws the poster without the GPU`;

/** @param {string[]} args */
function readArguments(args) {
  const [text, flag] = /** @type {const} */ ([{ type: 'string' }, { type: 'boolean' }]);
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string', short: 'o' },
      expose: { type: 'string', multiple: true, default: [] },
      ...{ labels: text, gauge: text, alt: text, quality: text, poster: text, browser: text },
      ...{ paused: flag, 'no-controls': flag, 'no-poster': flag, software: flag },
    },
  });
  const [source, { out, quality }] = [oneFile(positionals), values];
  if (out === undefined) throw new UsageError('Name the page with -o, as in: -o sea.html');
  if (!/\.html?$/i.test(out)) refuseOption('-o', out, 'a name that ends in .html');
  const level = QUALITIES.find((name) => name === quality);
  if (quality !== undefined && !level) refuseOption('--quality', quality, QUALITIES.join(', '));
  return { ...values, source, out, quality: level };
}

/** @type {(type: string, bytes: Buffer) => string} */
const dataUrl = (type, bytes) => `data:${type};base64,${bytes.toString('base64')}`;

/** @param {string} file */
function readPoster(file) {
  const type = FORMATS[extname(file).toLowerCase()] ?? refuseOption('--poster', file, 'a .png, .jpg or .webp file');
  try {
    return dataUrl(type, readFileSync(file));
  } catch (error) {
    throw new Failure(`${file}: could not be read: ${causeOf(error)}.`);
  }
}

/**
 * @param {Error} error
 * @returns {never}
 */
function withoutPoster(error) {
  if (!(error instanceof Failure)) throw error;
  throw new Failure(`${error.message}\nTo do without a browser, give --poster FILE or --no-poster.`);
}

/** @param {string[]} args */
export async function run(args) {
  const { source, out, labels, gauge, alt, quality, paused, browser, software, ...given } = readArguments(args);
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const [expose, ownPoster] = [given.expose.join(','), given.poster && readPoster(given.poster)];
  const { checkExposed, makePage } = await loadPacker();
  await withScene(source, drawingFolders(), async (open) => {
    checkExposed(open.scene, expose);
    const draw = () => drawPicture(open, { ...POSTER, quality: quality ?? 'high' }, { browser, software });
    const poster = !given['no-poster'] && (ownPoster || dataUrl(POSTER.type, await draw().catch(withoutPoster)));
    const attributes = { controls: !given['no-controls'], paused, quality, alt, expose, labels, gauge, poster };
    const page = await makePage(open.scene, open.baseUrl, attributes);
    writing(out, () => writeFileSync(out, page));
    console.log(`Wrote ${out}, ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB`);
  });
}
