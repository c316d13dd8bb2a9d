// `standalone.js`: the whole module as one script, for a page or a notebook that carries its wasm along.
import { fromBase64 } from '@exodus/bytes/base64.js';
import type { SpindriftOceanElement } from '../index.ts';
import '../index.ts';
import { carriedFiles } from '../ocean/download.ts';
import { applyEdits } from './edits.ts';

export { READING, recordNumbers } from '../gauges/engine.ts';

/** Takes one of the files of dist/, gzipped. This build asks for each at `spindrift:/` and its name. */
export function carry(name: string, packed: () => BlobPart): void {
  const unpacked = () => new Blob([packed()]).stream().pipeThrough(new DecompressionStream('gzip'));
  carriedFiles.set(`spindrift:/${name}`, () => new Response(unpacked()));
}

for (const script of document.querySelectorAll<HTMLElement>('script[data-spindrift-file]')) {
  carry(script.dataset.spindriftFile ?? '', () => fromBase64(script.textContent ?? ''));
}

for (const element of document.querySelectorAll<SpindriftOceanElement>('spindrift-ocean[data-edits]')) {
  void applyEdits(element);
}
