// The choices for a video. Its encoder is large, and loads only when one is made.

import type { Scene } from '../../index.ts';
import { formNumber, numberIn } from '../shell/number-entry.ts';
import type { Workspace } from '../workspace.ts';
import type { Film } from './film.ts';
import { choiceField, exportForm, qualityOf } from './form.ts';

const MAX_SIDE_PX = 4096;
const MAX_SECONDS = 600;
const FORMATS = { any: 'MP4 if possible', mp4: 'MP4', webm: 'WebM' };

/** The times of the first key and the last, if anything moves by keys. */
function keyedSpan({ keyframes }: Scene): [start: number, end: number] | undefined {
  const tracks = [keyframes?.camera, ...(keyframes?.numbers ?? [])];
  const times = tracks.flatMap((track) => (track?.keys ?? []).map(({ time = 0 }) => time));
  const [start, end] = [Math.min(...times), Math.max(...times)];
  return end > start ? [start, end] : undefined;
}

export function videoForm(workspace: Workspace): HTMLElement {
  const { ocean, scene } = workspace;
  const span = keyedSpan(scene);
  // Codecs halve the resolution of colour, and so want even sides.
  const side = { min: 16, max: MAX_SIDE_PX, step: 2 };
  const [width, height] = [formNumber(1280, side), formNumber(720, side)];
  const rate = choiceField([24, 25, 30, 50, 60], 30);
  const start = formNumber(span?.[0] ?? Number(ocean.time.toFixed(2)), { min: -1e9, max: 1e9, unit: 's' });
  const length = scene.loop ?? (span ? span[1] - span[0] : 10);
  const seconds = formNumber(Math.min(MAX_SECONDS, length), { min: 0.01, max: MAX_SECONDS, unit: 's' });
  const format = choiceField(Object.keys(FORMATS) as Film['format'][], 'any', (name) => FORMATS[name]);
  return exportForm(workspace, {
    about: 'Drawn frame by frame, so it is smooth on any device. From the present time, objects start as they are now.',
    fields: {
      'Width (pixels)': width,
      'Height (pixels)': height,
      'Frames a second': rate,
      'Start (s)': start,
      'Length (s)': seconds,
      Format: format,
    },
    thing: 'video',
    async produce(job) {
      const film = {
        width: numberIn(width),
        height: numberIn(height),
        rate: Number(rate.value),
        start: numberIn(start),
        seconds: numberIn(seconds),
        format: format.value as Film['format'],
        quality: qualityOf(workspace),
      };
      return (await import('./film.ts')).shoot(ocean, film, job);
    },
  });
}
