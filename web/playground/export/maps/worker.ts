// The worker that makes the maps and packs them in a zip file.
import { Zip, ZipPassThrough } from 'fflate';
import { toExr } from './exr.ts';
import { framesOf } from './frames.ts';
import type { Order } from './order.ts';

export type Reply = { done: number } | { zip: Blob } | { error: unknown };

const reply = (message: Reply) => postMessage(message);

function describe({ size, side, period, frames, crests }: Order): object {
  return {
    tileSize: size,
    resolution: side,
    period,
    frames,
    significantHeight: Number(crests.height.toPrecision(4)),
    units: 'metres and seconds',
    axes: 'Right-handed with Y up. Columns run east along +X, and rows run south along +Z from the top one.',
    timing: 'Frame n is at n * period / frames, and the first follows the last.',
    maps: {
      displacement: { files: 'displacement/####.exr', R: 'x', G: 'y', B: 'z' },
      normal: { files: 'normal/####.exr', R: 'x', G: 'y', B: 'z', range: [-1, 1], space: 'world' },
      foam: { files: 'foam/####.exr', R: 'foam with its trail', G: 'foam being made', B: 'area over area at rest' },
    },
  };
}

function pack(order: Order): Blob {
  const parts: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(chunk as Uint8Array<ArrayBuffer>);
  });
  const add = (name: string, bytes: Uint8Array) => {
    const file = new ZipPassThrough(name);
    zip.add(file);
    file.push(bytes, true);
  };
  add('maps.json', new TextEncoder().encode(JSON.stringify(describe(order), null, 2)));
  let frame = 0;
  for (const maps of framesOf(order)) {
    const number = String(frame++).padStart(4, '0');
    for (const [name, planes] of Object.entries(maps)) add(`${name}/${number}.exr`, toExr(planes, order.side));
    reply({ done: frame / order.frames });
  }
  zip.end();
  return new Blob(parts, { type: 'application/zip' });
}

addEventListener('message', ({ data }: MessageEvent<Order>) => {
  try {
    reply({ zip: pack(data) });
  } catch (error) {
    reply({ error });
  }
});
