// Packs a scene, its assets and the engine into one HTML file. It runs in the playground and in Node.js.
import { toBase64 } from '@exodus/bytes/base64.js';
import { parseExposed, rangeOf, splitExposed } from '../element/figure/exposed.ts';
import { findParameter } from '../element/figure/parameter.ts';
import type { Scene } from '../index.ts';
import '../index.ts';
import { type AssetSource, assetSource } from '../ocean/asset-source.ts';
import { usedAssets } from '../ocean/assets.ts';
import { readScene } from '../ocean/check.ts';
import { download } from '../ocean/download.ts';
import { withAssetData } from '../ocean/held-assets.ts';
import { WORKER } from '../ocean/importer/run.ts';
import { ENGINE, modulesInUse } from '../ocean/wasm.ts';
import template from './page.html?raw';

/** Of the element. `true` is one with no value, and `false` or `undefined` leaves it out. */
export type Attributes = Record<string, string | boolean | undefined>;

/** Enough for text, and for a value between single quotes, where JSON takes the least room. */
const escaped = (text: string) => text.replace(/[&'<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Refuses an `expose` that the page would only complain of to its readers. */
export function checkExposed(scene: Scene, list: string): void {
  for (const exposed of splitExposed(list).map(parseExposed)) {
    const parameter = findParameter(scene, exposed.pointer);
    if (!parameter.schema.enum && parameter.schema.type !== 'boolean') rangeOf(exposed, parameter);
  }
}

async function carried(url: string): Promise<string> {
  const packed = new Response((await download(url)).body?.pipeThrough(new CompressionStream('gzip')));
  const [name, base64] = [
    new URL(url).pathname.split('/').at(-1),
    toBase64(new Uint8Array(await packed.arrayBuffer())),
  ];
  return `<script type="application/gzip" data-spindrift-file="${name}">${base64}</script>`;
}

/** `source` is the address that the scene's assets start from, or what an ocean has fetched from there already. */
export async function makePage(scene: Scene, source: string | AssetSource, attributes: Attributes): Promise<string> {
  let whole = scene;
  if (scene.assets) {
    const fetched = typeof source === 'string' ? assetSource(source) : source;
    // This also tells which decoders its files need.
    await readScene(scene, fetched);
    whole = await withAssetData(scene, fetched);
    whole.assets = Object.fromEntries(Object.entries(whole.assets ?? {}).filter(([, { url }]) => url === undefined));
  }
  const files = usedAssets(scene).length > 0 ? [...modulesInUse, WORKER.href] : [ENGINE.href];
  const script = await (await download(new URL('standalone.js', ENGINE))).text();
  const title = scene.title || 'An animated ocean';
  const settings = Object.entries({
    'no-open': true,
    ...attributes,
    alt: attributes.alt ?? title,
    scene: JSON.stringify(whole),
  });
  const written = settings.flatMap(([name, value]) =>
    !value ? [] : value === true ? name : `${name}='${escaped(value)}'`,
  );
  const parts = [
    `<spindrift-ocean ${written.join(' ')}></spindrift-ocean>`,
    ...(await Promise.all(files.map(carried))),
  ];
  const body = [...parts, `<script type="module">${script}</script>`].join('\n  ');
  return template.replace(/\$(title|body)/g, (_, slot) => (slot === 'title' ? escaped(title) : body));
}
