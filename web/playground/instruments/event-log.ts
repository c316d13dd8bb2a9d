// A log of objects that meet and leave the water.
import { spell } from '../../gauges/numbers.ts';
import type { Touch } from '../../index.ts';
import { paced } from '../shell/paced.ts';
import { action, type Bench, buttons, hint, saveCsv, Table } from './parts.ts';

const KINDS = { surfacetouchbegin: 'enters', surfacetouchend: 'leaves' } as const;
const SHOWN = 50;
const KEPT = 100_000;
const HEADER = ['time (s)', 'event', 'object', 'part', 'water', 'speed (m/s)', 'submerged volume (m³)'];

type Entry = Touch & { kind: string };

const speedOf = ({ velocity }: Touch) => Math.hypot(...velocity);

export function mount({ ocean, body, signal }: Bench): void {
  const entries: Entry[] = [];
  const [status, table] = [hint(), new Table('Events, newest first', ['Time', 'Object', 'Event', 'Speed'])];
  table.element.className = 'names';

  function show() {
    entries.splice(0, entries.length - KEPT);
    const row = (entry: Entry) => {
      const { time, object, part, kind, water } = entry;
      const name = part === object ? object : `${object}: ${part}`;
      return [`${time.toFixed(2)} s`, name, `${kind} ${water ?? 'the water'}`, spell(speedOf(entry), 'm/s')];
    };
    table.show(entries.slice(-SHOWN).reverse().map(row));
    const count = entries.length === 1 ? '1 event.' : `${entries.length.toLocaleString('en')} events.`;
    const more = entries.length > SHOWN ? ` The newest ${SHOWN} are shown.` : '';
    status.textContent =
      entries.length > 0
        ? count + more
        : 'Objects that splash into the water or leave it are listed here. Add one, or throw one.';
  }
  const update = paced(show, 200, signal);

  for (const [type, kind] of Object.entries(KINDS)) {
    const note = (event: Event) => {
      entries.push({ ...(event as CustomEvent<Touch>).detail, kind });
      update();
    };
    ocean.addEventListener(type, note);
    // Removed by name, since only that tells the GPU to stop reporting.
    signal.addEventListener('abort', () => ocean.removeEventListener(type, note));
  }
  const cells = (entry: Entry) => {
    const { time, kind, object, part, water, submergedVolume } = entry;
    return [time, kind, object, part, water ?? '', speedOf(entry), submergedVolume];
  };
  const save = action('Export CSV', () => saveCsv('events', HEADER, entries.map(cells)));
  const clear = action('Clear', () => {
    entries.length = 0;
    update();
  });
  body.append(status, buttons(save, clear), table.element);
  show();
}
