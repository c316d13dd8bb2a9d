// The towing tank's three trials: what each asks, and how it shows what it found.
import { indexOfGreatest, spell } from '../../../gauges/numbers.ts';
import { COLORS, Plot } from '../../../gauges/plot.ts';
import { make } from '../../shell/dom.ts';
import { action, type Bench, buttons, hint, labelled, longAction, saveCsv } from '../parts.ts';
import { polarDiagram } from './polar.ts';
import { measureResponse, type Response } from './response.ts';
import type { Subject } from './subject.ts';
import type { Trial } from './tank.ts';
import { measurePolar, measureResistance, type Sailed, speedAtFroude, type Towed } from './towing.ts';

const HEADINGS = { 90: 'The side', 0: 'Ahead', 45: 'The bow, at 45°', 135: 'The quarter, at 135°', 180: 'Astern' };
const MEANING = 'At 1 it heaves as far as the water does, and tilts as far as the water slopes.';

interface Offer<Row> {
  title: string;
  about: string;
  /** In the names of its buttons and its file. */
  name: string;
  controls: Record<string, HTMLInputElement | HTMLSelectElement>;
  measure(trial: Trial): Promise<Row[] | undefined>;
  /** Draws into `parent`, and returns what the picture says in words. */
  show(rows: Row[], parent: HTMLElement, life: AbortSignal): string;
  /** Their headings in the file. */
  columns: Record<keyof Row, string>;
}

const speedBox = (value: number, min: number) =>
  make('input', {
    type: 'number',
    min: String(min),
    max: '60',
    step: 'any',
    required: true,
    value: String(Number(value.toPrecision(2))),
  });

const greatestOf = <Row>(rows: Row[], read: (row: Row) => number) => rows[indexOfGreatest(rows.map(read))];

function response(): Offer<Response> {
  const order = [90, 0, 45, 135, 180] as const;
  const [menu, speed] = [make('select', {}, ...order.map((at) => new Option(HEADINGS[at], `${at}`))), speedBox(0, 0)];
  return {
    title: 'Response to waves',
    about: 'Tries copies of the object in regular waves of 20 periods, in a tank apart from your scene.',
    name: 'response',
    controls: { 'Waves from': menu, 'Speed (m/s)': speed },
    measure: (trial) => measureResponse(trial, { heading: Number(menu.value), speed: speed.valueAsNumber }),
    show(rows, parent, life) {
      const column = (key: keyof Response) => rows.map((row) => row[key]);
      const modes = { Heave: 'heave', Roll: 'roll', Pitch: 'pitch' } as const;
      const peaks = Object.entries(modes).map(([name, key]) => {
        const peak = greatestOf(rows, (row) => row[key]);
        const isStill = (peak?.[key] ?? 0) < 0.02;
        return isStill ? '' : `${name} is greatest, ${spell(peak?.[key])} at ${spell(peak?.period, 's')}. `;
      });
      const lines = [
        { label: 'Heave (m/m)', hasDots: true },
        { label: 'Roll (°/°)', color: COLORS.second, isDashed: true, hasDots: true },
        { label: 'Pitch (°/°)', color: COLORS.ink, isDashed: true },
      ];
      const columns = Object.values(modes).map(column);
      new Plot(parent, { x: 'Wave period (s)', y: 'Response', lines }, life).show({
        columns: [column('period'), ...columns],
        y: [0, 1.1 * Math.max(...columns.flat(), 1)],
        text: `Response against wave period. ${peaks.join('')}`,
      });
      return peaks.join('') + MEANING;
    },
    columns: {
      period: 'wave period (s)',
      heave: 'heave over wave amplitude (m/m)',
      roll: 'roll over wave slope (°/°)',
      pitch: 'pitch over wave slope (°/°)',
    },
  };
}

function resistance(subject: Subject, isMotorboat: boolean): Offer<Towed> {
  const top = speedBox(Math.min(speedAtFroude(subject, isMotorboat ? 2 : 0.55), 60), 0.01);
  return {
    title: 'Resistance',
    about: 'Tows copies of it through still water, free to rise and to trim.',
    name: 'resistance',
    controls: { 'Top speed (m/s)': top },
    measure: (trial) => measureResistance(trial, top.valueAsNumber),
    show(rows, parent, life) {
      const { speed, resistance = 0, trim } = rows.at(-1) ?? {};
      const text = `At ${spell(speed, 'm/s')} it takes ${spell(resistance, 'N')}, and trims ${spell(trim, '°')} by the stern.`;
      const [unit, newtons] = resistance > 5000 ? ['kN', 1000] : ['N', 1];
      const lines = [{ label: `Resistance (${unit})`, hasDots: true }];
      new Plot(parent, { x: 'Speed (m/s)', y: `Resistance (${unit})`, lines }, life).show({
        columns: [rows.map((row) => row.speed), rows.map((row) => row.resistance / newtons)],
        text: `Resistance against speed. ${text}`,
      });
      return text;
    },
    columns: {
      speed: 'speed (m/s)',
      froude: 'Froude number',
      resistance: 'resistance (N)',
      trim: 'trim (°)',
      rise: 'rise (m)',
    },
  };
}

function polar(windSpeed: number): Offer<Sailed> {
  const wind = speedBox(windSpeed, 0.01);
  return {
    title: 'Sailing polar',
    about: 'Sails copies of it on still water, each held at its own angle to the wind.',
    name: 'polar',
    controls: { 'Wind (m/s)': wind },
    measure: (trial) => measurePolar(trial, wind.valueAsNumber),
    show(rows, parent) {
      const [fastest, beating] = [greatestOf(rows, (row) => row.speed), greatestOf(rows, (row) => row.madeGood)];
      const text =
        `It is fastest, ${spell(fastest?.speed, 'm/s')}, at ${fastest?.angle}° to the wind. ` +
        `It makes good the most to windward, ${spell(beating?.madeGood, 'm/s')}, at ${beating?.angle}°.`;
      parent.append(polarDiagram(rows, `Speed against the angle to the wind. ${text}`));
      return text;
    },
    columns: {
      angle: 'angle to the true wind (°)',
      speed: 'speed (m/s)',
      madeGood: 'made good to windward (m/s)',
      heel: 'heel (°)',
      leeway: 'leeway (°)',
    },
  };
}

/** Adds to `parent`, until `signal` aborts. */
export function offerTank({ ocean }: Bench, subject: Subject, parent: HTMLElement, signal: AbortSignal): void {
  function add<Row extends Record<keyof Row, number>>(offer: Offer<Row>) {
    const result = make('div');
    let life = new AbortController();
    async function measure(onProgress: Trial['onProgress'], stopped: AbortSignal) {
      if (!Object.values(offer.controls).every((control) => control.reportValidity())) return;
      const rows = await offer.measure({ scene: ocean.getScene(), subject, onProgress, signal: stopped });
      if (!rows || signal.aborted) return;
      life.abort();
      life = new AbortController();
      result.replaceChildren();
      const cells = rows.map((row) => (Object.keys(offer.columns) as (keyof Row)[]).map((key) => row[key]));
      const save = action(`Export ${offer.name}`, () => saveCsv(offer.name, Object.values(offer.columns), cells));
      result.append(hint(offer.show(rows, result, AbortSignal.any([signal, life.signal]))), buttons(save));
      result.scrollIntoView({ block: 'nearest' });
    }
    parent.append(
      make('h3', {}, offer.title),
      hint(offer.about),
      ...Object.entries(offer.controls).map(([label, control]) => labelled(label, control)),
      buttons(longAction(`Measure ${offer.name}`, `Running the tank for the ${offer.name}`, measure, signal)),
      result,
    );
  }
  const { objects, wind } = ocean.getScene({ data: false });
  add(response());
  add(resistance(subject, objects?.[subject.index]?.shape?.type === 'motorboat'));
  if (ocean.engine.hasSails(subject.bodyId)) add(polar(wind?.speed || 6));
}
