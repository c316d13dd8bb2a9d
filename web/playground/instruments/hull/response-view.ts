// The plot of an object's response against the period of the waves.
import { indexOfGreatest, spell } from '../../../gauges/numbers.ts';
import { COLORS, Plot } from '../../../gauges/plot.ts';
import { make } from '../../shell/dom.ts';
import { action, type Bench, buttons, hint, type LongWork, labelled, longAction, saveCsv } from '../parts.ts';
import type { Subject } from './subject.ts';
import { measureResponse, type Response, type Seas } from './tank.ts';

const TILTS = { beam: 'Roll', head: 'Pitch' };
const MEANING = 'At 1 it heaves as far as the water does, and tilts as far as the water slopes.';

/** Adds to `parent`, until `signal` aborts. */
export function offerResponse({ ocean }: Bench, subject: Subject, parent: HTMLElement, signal: AbortSignal): void {
  const menu = make('select', {}, new Option('The side (roll)', 'beam'), new Option('Ahead (pitch)', 'head'));
  const result = make('div');
  let life = new AbortController();

  function show(responses: Response[], tilt: string) {
    life.abort();
    life = new AbortController();
    result.replaceChildren();
    const column = (key: keyof Response) => responses.map((response) => response[key]);
    const peak = (key: keyof Response) => {
      const greatest = responses[indexOfGreatest(column(key))];
      return `${spell(greatest?.[key])} at ${spell(greatest?.period, 's')}`;
    };
    const text = `Heave is greatest, ${peak('heave')}. ${tilt} is greatest, ${peak('tilt')}.`;
    const lines = [
      { label: 'Heave (m/m)', hasDots: true },
      { label: `${tilt} (°/°)`, color: COLORS.second, isDashed: true, hasDots: true },
    ];
    new Plot(result, { x: 'Wave period (s)', y: 'Response', lines }, AbortSignal.any([signal, life.signal])).show({
      columns: [column('period'), column('heave'), column('tilt')],
      y: [0, 1.1 * Math.max(...column('heave'), ...column('tilt'), 1)],
      text: `Response against wave period. ${text}`,
    });
    const header = [
      'wave period (s)',
      'heave over wave amplitude (m/m)',
      `${tilt.toLowerCase()} over wave slope (°/°)`,
    ];
    const rows = responses.map(({ period, heave, tilt }) => [period, heave, tilt]);
    result.append(
      hint(`${text} ${MEANING}`),
      buttons(action('Export response', () => saveCsv('response', header, rows))),
    );
    result.scrollIntoView({ block: 'nearest' });
  }

  const measure: LongWork = async (onProgress, stopped) => {
    const seas = menu.value as Seas;
    const responses = await measureResponse(ocean.getScene(), subject, seas, onProgress, stopped);
    if (responses && !signal.aborted) show(responses, TILTS[seas]);
  };
  parent.append(
    make('h3', {}, 'Response to waves'),
    hint('Tries copies of the object in regular waves of 20 periods, in a tank apart from your scene.'),
    labelled('Waves from', menu),
    buttons(longAction('Measure response', 'Running the wave tank', measure, signal)),
    result,
  );
}
