// Playing a span of a series as keyframes.
import type { BuoyRecord } from '../../index.ts';
import { firstOcean } from '../../ocean/authored.ts';
import { importedField, seaPointer, withReading } from '../../ocean/importer/new-sea.ts';
import { button, make } from '../shell/dom.ts';
import { withTrack } from '../time/tracks.ts';
import type { Workspace } from '../workspace.ts';
import { row } from './controls.ts';
import { stormKeys } from './storm-keys.ts';

/** In milliseconds: long enough for a storm to rise and fall. */
const USUAL_SPAN = 4 * 86_400_000;

export interface Storm {
  records: BuoyRecord[];
  seconds: number;
}

/** The sea must be one of the series' records already. */
export async function playStorm({ ocean, scene }: Workspace, all: BuoyRecord[], { records, seconds }: Storm) {
  const fields = firstOcean(scene)?.waves?.sea ?? [];
  const index = importedField(fields, all);
  const pointer = `${seaPointer(scene)}/${index}`;
  const { time: _, ...first } = records[0] as BuoyRecord;
  await ocean.set(pointer, withReading(fields[index], first));
  let { keyframes } = scene;
  for (const [name, keys] of Object.entries(stormKeys(records, seconds))) {
    keyframes = withTrack(keyframes, `${pointer}/${name}`, { keys });
  }
  await ocean.set('/keyframes', keyframes);
  await ocean.seek(0);
  ocean.play();
}

/** `shade` hears of the span. Until the user sets that, it is the days around the record that is shown. */
export function stormForm(
  records: BuoyRecord[],
  shade: (from: number, to: number) => void,
  play: (storm: Storm) => void,
) {
  const [start, end] = [records[0], records.at(-1)].map((record) => Date.parse(record?.time ?? '')) as [number, number];
  const spell = (moment: number) => new Date(moment).toISOString().slice(0, 16);
  const dateBox = () => make('input', { type: 'datetime-local', required: true, min: spell(start), max: spell(end) });
  const [from, to] = [dateBox(), dateBox()];
  const length = make('input', { type: 'number', required: true, min: '1', max: '86400', step: 'any', value: '120' });
  const span = () => [from, to].map(({ value }) => Date.parse(`${value}Z`)) as [number, number];
  let isSet = false;
  from.oninput = to.oninput = () => {
    isSet = true;
    to.setCustomValidity('');
    shade(...span());
  };

  function submit(): void {
    const [first, last] = span();
    const within = records.filter(({ time }) => Date.parse(time) >= first && Date.parse(time) <= last);
    to.setCustomValidity(within.length < 2 ? 'Choose a span with two records or more.' : '');
    if ([from, to, length].every((box) => box.reportValidity()))
      play({ records: within, seconds: length.valueAsNumber });
  }

  return {
    controls: [
      make('h3', {}, 'Play a storm'),
      row('From, UTC', from),
      row('To, UTC', to),
      row('Plays in, s', length),
      make('div', { className: 'buttons' }, button('Play as keyframes', submit)),
    ],
    around(time: string): void {
      if (isSet) return;
      // A sparse series needs longer to show any change.
      const width = Math.max(USUAL_SPAN, (8 * (end - start)) / records.length);
      const first = Math.max(start, Math.min(Date.parse(time) - width / 2, end - width));
      [from.value, to.value] = [spell(first), spell(Math.min(end, first + width))];
      to.setCustomValidity('');
      shade(...span());
    },
  };
}
