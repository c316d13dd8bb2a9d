import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { parseArgs } from 'node:util';
import { numberOption, oneFile, refuseOption } from '../arguments.mjs';
import { UsageError, writing } from '../errors.mjs';
import { drawingFolders, drawPicture, FORMATS, QUALITIES } from '../picture.mjs';
import { SOURCE_HELP, withScene } from '../scene.mjs';

const MAX_SIDE = 8192;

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

/** @param {string[]} args */
export async function run(args) {
  const { source, out, browser, software, picture } = readArguments(args);
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  await withScene(source, drawingFolders(), async (open) => {
    const bytes = await drawPicture(open, picture, { browser, software });
    writing(out, () => writeFileSync(out, bytes));
    console.log(`Wrote ${out}, ${picture.width}x${picture.height}`);
  });
}
