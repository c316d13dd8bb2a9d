// The choices for tiling, looping maps, which a worker then makes.

import type { Water } from '../../../gauges/engine.ts';
import { make } from '../../shell/dom.ts';
import { fillIn, formNumber, numberIn } from '../../shell/number-entry.ts';
import type { Workspace } from '../../workspace.ts';
import { choiceField, exportForm, type Job, spellBytes } from '../form.ts';
import type { Order } from './order.ts';
import { bodiesWithWaves, peakOf, wavesOfTile } from './sea.ts';
import type { Reply } from './worker.ts';

/** Three maps of three channels of two bytes. Compression saves some of it. */
const BYTES_A_TEXEL = 18;
/** It is all held in memory, and a plain zip file ends at 4 GB. */
const MAX_BYTES = 2e9;
/** A plain zip file holds 65,535 files. */
const MAX_FRAMES = 20_000;

function inWorker(order: Order, { signal, report }: Job): Promise<Blob> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Blob>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () =>
      reject(new Error('The maps could not be made: their script did not load, or ran out of memory.'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('done' in data) report(data.done);
      else if ('zip' in data) resolve(data.zip);
      else reject(data.error);
    };
    worker.postMessage(
      order,
      order.modes.map(({ buffer }) => buffer),
    );
  }).finally(() => worker.terminate());
}

export function mapsForm(workspace: Workspace): HTMLElement {
  const { ocean, scene } = workspace;
  const bodies = bodiesWithWaves(ocean);
  if (!bodies[0]) {
    const cause = 'Maps need water with spectral, FFT or hand-set waves, and this scene has none.';
    return make('p', { role: 'alert' }, cause);
  }
  const ids = bodies.map(({ id }) => id);
  const water = choiceField(ids, bodies[0].id);
  const size = formNumber(100, { min: 0.01, max: 100_000, unit: 'm' });
  const texels = choiceField([32, 64, 128, 256, 512, 1024], 256);
  const period = formNumber(10, { min: 0.1, max: 3600, unit: 's' });
  const frames = formNumber(100, { min: 1, max: MAX_FRAMES, step: 1 });
  const weight = make('p', { className: 'hint' });
  const bytes = () => BYTES_A_TEXEL * Number(texels.value) ** 2 * (numberIn(frames) || 0);

  /** Room for a few of the main waves, and time for three of them to pass. */
  function suggest(): void {
    const peak = peakOf(bodies[water.selectedIndex] as Water);
    fillIn(size, Number((4 * peak.wavelength).toPrecision(2)));
    fillIn(period, scene.loop ?? Math.min(3600, Math.ceil(3 / peak.frequency)));
    fillIn(frames, Math.max(32, Math.min(240, Math.round(8 * numberIn(period)))));
  }

  const form = exportForm(workspace, {
    about: 'Displacement, normal and foam maps of open water for a game engine. They tile, and the frames loop.',
    fields: {
      ...(bodies.length > 1 && { Water: water }),
      'Tile side (m)': size,
      'Texels a side': texels,
      'Loop length (s)': period,
      Frames: frames,
    },
    thing: 'maps',
    async produce(job) {
      if (bytes() > MAX_BYTES) throw new Error('The maps would be over 2 GB. Choose fewer frames or texels.');
      const tile = { size: numberIn(size), side: Number(texels.value), period: numberIn(period) };
      const order = { ...tile, frames: numberIn(frames), ...(await wavesOfTile(ocean, water.value, tile, job.signal)) };
      return { contents: await inWorker(order, job), ending: '-maps.zip' };
    },
  });
  const weigh = () => {
    weight.textContent = `A zip file of at most ${spellBytes(bytes())}.`;
  };
  water.oninput = suggest;
  form.oninput = weigh;
  form.lastElementChild?.before(weight);
  suggest();
  weigh();
  return form;
}
