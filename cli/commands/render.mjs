import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { numberOption, oneFile, refuseOption } from '../arguments.mjs';
import { withPage } from '../browser/chrome.mjs';
import { chooseBrowser } from '../browser/find.mjs';
import { GPU_FLAGS, SOFTWARE_FLAGS } from '../browser/flags.mjs';
import { causeOf, Failure, UsageError } from '../errors.mjs';
import { distFolder, loadLibrary } from '../library.mjs';
import { SOURCE_HELP, withScene } from '../scene.mjs';

const MAX_SIDE = 8192;
const QUALITIES = /** @type {const} */ (['low', 'medium', 'high', 'ultra']);
/** @type {Record<string, string>} */
const FORMATS = { '.png': 'image/png', '.jpg': 'image/jpeg', '.jpeg': 'image/jpeg', '.webp': 'image/webp' };
/** A driver that cannot serve the browser may leave it waiting for ever. */
const GPU_PROBE_MS = 20_000;
const GPU_FAULTS = ['no-webgpu', 'device-lost', 'gpu-error'];

export const HELP = `Usage: spindrift-ocean render FILE -o OUT.png [options]

Makes a picture of a scene with your Chrome, Edge or Chromium, on the GPU if there is one.
${SOURCE_HELP}

  -o, --out FILE    Ends in .png, .jpg or .webp
  --size WxH        In pixels, up to ${MAX_SIDE} a side. The default is 1280x720
  --time SECONDS    The water's time, in place of the scene's
  --seconds N       Then runs this long first, so that objects settle and foam builds up
  --quality LEVEL   ${QUALITIES.join(', ')}. The default is high
  --browser PATH    The browser's program. $CHROME_PATH or $CHROMIUM also names it
  --software        Draws without the GPU, which is slow but alike on every machine`;

/** @param {string[]} args */
function readArguments(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string', short: 'o' },
      size: { type: 'string', default: '1280x720' },
      time: { type: 'string' },
      seconds: { type: 'string', default: '0' },
      quality: { type: 'string', default: 'high' },
      browser: { type: 'string' },
      software: { type: 'boolean' },
    },
  });
  const source = oneFile(positionals);
  const { out, size, time, seconds, quality, browser, software } = values;
  if (out === undefined) throw new UsageError('Name the picture with -o, as in: -o poster.png');
  const [width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(size)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
    refuseOption('--size', size, `a width and a height from 1 to ${MAX_SIDE}, such as 1280x720`);
  }
  const picture = {
    width,
    height,
    type: FORMATS[extname(out).toLowerCase()] ?? refuseOption('-o', out, 'a name that ends in .png, .jpg or .webp'),
    quality: QUALITIES.find((level) => level === quality) ?? refuseOption('--quality', quality, QUALITIES.join(', ')),
    time: time === undefined ? undefined : numberOption('--time', time, 'a number of seconds'),
    seconds: numberOption('--seconds', seconds, 'a number, zero or more', (number) => number >= 0),
  };
  return { source, out, browser, software, picture };
}

/**
 * @param {string} out
 * @param {() => void} work
 */
function writing(out, work) {
  try {
    work();
  } catch (error) {
    throw new Failure(`Could not write ${out}: ${causeOf(error)}.`);
  }
}

/** On Linux a GPU has a device file. Without one, the browser would only struggle with Mesa's software driver. */
const mayHaveGpu = () => process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl'].some(existsSync);

/** @param {string[]} args */
export async function run(args) {
  const { source, out, browser, software, picture } = readArguments(args);
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const { OceanError } = await loadLibrary();
  const folders = { 'dist/': distFolder(), 'page/': fileURLToPath(new URL('../page', import.meta.url)) };

  await withScene(source, folders, async ({ scene, baseUrl, origin, secret }) => {
    const program = chooseBrowser(browser);
    /** @param {boolean} needsGpu */
    async function draw(needsGpu) {
      const page = `${origin}${secret}page/`;
      const script = `import(${JSON.stringify(`${page}draw.js`)})`;
      const job = JSON.stringify({ ...picture, scene: JSON.stringify(scene), baseUrl });
      const flags = needsGpu ? GPU_FLAGS : SOFTWARE_FLAGS;
      const { base64, refusal } = await withPage(program, flags, page, async (evaluate) => {
        if (needsGpu && !(await evaluate(`${script}.then(({ hasGpu }) => hasGpu())`, GPU_PROBE_MS))) {
          throw new Failure('The browser found no GPU.');
        }
        return evaluate(`${script}.then(({ draw }) => draw(${job}))`);
      });
      if (refusal) throw new OceanError(refusal.code, refusal.message, refusal.path);
      return Buffer.from(base64, 'base64');
    }
    /** @param {Error & { code?: string }} error */
    function fallBack(error) {
      // A driver may also take the whole browser down.
      if (!(error instanceof Failure || GPU_FAULTS.includes(error.code ?? ''))) throw error;
      console.error(`${error.message.split('\n')[0]} Drawing in software instead, which is slower.`);
      return draw(false);
    }
    const onGpu = async () => (mayHaveGpu() ? draw(true) : Promise.reject(new Failure('This machine has no GPU.')));
    const bytes = await (software ? draw(false) : onGpu().catch(fallBack));
    writing(out, () => writeFileSync(out, bytes));
    console.log(`Wrote ${out}, ${picture.width}x${picture.height}`);
  });
}
