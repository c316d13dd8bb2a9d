// The sheet of an object's hydrostatics, its righting arm and its response to waves.
import { DEGREE, indexOfGreatest, spell } from '../../../gauges/numbers.ts';
import { Plot } from '../../../gauges/plot.ts';
import { extent } from '../../../ocean/hull/hull.ts';
import { make } from '../../shell/dom.ts';
import { action, type Bench, buttons, hint, saveCsv, Table } from '../parts.ts';
import type { Afloat } from './hydrostatics.ts';
import { followSubject, type Subject } from './subject.ts';
import { offerTank } from './tank-view.ts';

type Figure = [name: string, value: number, unit: string];

/** Work on the curve gives way to the page this often. */
const SLICE_MS = 12;
/** Less is only the unevenness of a mesh. */
const MIN_LIST = 0.05 * DEGREE;

const spelt = (figures: Figure[]) => figures.map(([name, value, unit]) => [name, spell(value, unit)]);

function figuresAtRest({ hydrostatics, density }: Subject, rest: Afloat): Figure[] {
  const { hull, volume } = hydrostatics;
  const top = extent(hull.parts, rest.axes.up)[1] - rest.level;
  return [
    ['Displacement', hull.mass, 'kg'],
    ['Displaced volume', volume, 'm³'],
    ['Density of the water', density, 'kg/m³'],
    ['Draft', rest.draft, 'm'],
    Number.isFinite(rest.freeboard)
      ? ['Freeboard at the rim', rest.freeboard, 'm']
      : ['Height above the water', top, 'm'],
    ['Trim, bow up', rest.trim / DEGREE, '°'],
    ['Heel, to starboard', rest.heel / DEGREE, '°'],
  ];
}

function figuresUpright({ hydrostatics, density, gravity }: Subject): Figure[] {
  const upright = hydrostatics.at(0);
  const { kb, kg, bm, gm, longitudinalGm, periods } = hydrostatics.stability(upright, gravity);
  return [
    ['Metacentric height, GM', gm, 'm'],
    ['Keel to centre of buoyancy, KB', kb, 'm'],
    ['Keel to centre of mass, KG', kg, 'm'],
    ['Metacentric radius, BM', bm, 'm'],
    ['Longitudinal GM', longitudinalGm, 'm'],
    ['Waterplane area', upright.immersion.area, 'm²'],
    ['Load to sink it 1 cm', (density * upright.immersion.area) / 100, 'kg'],
    ['Heave period, no added mass', periods.heave, 's'],
    ['Roll period, no added mass', periods.roll, 's'],
    ['Pitch period, no added mass', periods.pitch, 's'],
  ];
}

function describeCurve(heels: number[], arms: number[], isFlooded: boolean): string {
  const best = indexOfGreatest(arms);
  const end = isFlooded ? ` Water comes over the rim at ${heels.at(-1)}°, where the curve ends.` : '';
  if ((arms[best] ?? 0) < 1e-4) return `Nothing rights it.${end}`;
  const lost = arms.findIndex((arm, index) => index > best && arm < -1e-4);
  const vanishing = lost > 0 ? ` It capsizes past ${heels[lost - 1]}°.` : '';
  return `The arm is greatest at ${heels[best]}°, where it is ${spell(arms[best], 'm')}.${vanishing}${end}`;
}

/** Toward the side that it lists to, which is the worse. */
async function showCurve(subject: Subject, rest: Afloat, parent: HTMLElement, signal: AbortSignal): Promise<void> {
  const side = rest.heel < -MIN_LIST ? -1 : 1;
  const x = `Heel to ${side > 0 ? 'starboard' : 'port'} (°)`;
  const plot = new Plot(
    parent,
    { x, y: 'GZ (m)', lines: [{ label: 'GZ (m)', isFilled: true }], leastSpan: 0.01 },
    signal,
  );
  const status = parent.appendChild(hint('Working…'));
  const curve: Afloat[] = [];
  let sliceMs = performance.now();
  for (const afloat of subject.hydrostatics.heelOver(side)) {
    curve.push(afloat);
    if (performance.now() - sliceMs < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return;
    sliceMs = performance.now();
  }
  const [heels, arms] = [
    curve.map(({ heel }) => Math.round((side * heel) / DEGREE)),
    curve.map(({ arm }) => side * arm.starboard),
  ];
  status.textContent = describeCurve(heels, arms, (curve.at(-1)?.freeboard ?? 0) < 0);
  plot.show({ columns: [heels, arms], text: `Righting arm against heel. ${status.textContent}` });
  const header = [x.toLowerCase(), 'righting arm (m)', 'trim (°)', 'draft (m)'];
  const rows = curve.map(({ trim, draft }, index) => [heels[index], arms[index], trim / DEGREE, draft]);
  parent.append(buttons(action('Export curve', () => saveCsv('righting-arm', header, rows))));
}

function warningFor({ hydrostatics }: Subject, rest: Afloat): string {
  if (hydrostatics.isSwamped) return 'Its rim is under water, so these figures are for the flooded hull.';
  if (rest.freeboard < 0) return 'It heels until its rim is under water, and floods.';
  return Math.abs(rest.heel) > 45 * DEGREE ? 'It does not float this way up, and rolls over.' : '';
}

export function mount(bench: Bench): void {
  const results = make('div');
  const content = followSubject(bench, (subject, signal) => {
    const { floats, capacity, hull } = subject.hydrostatics;
    if (!floats) {
      const [weight, most] = [spell(hull.mass, 'kg'), spell(capacity * subject.density, 'kg')];
      return results.replaceChildren(make('p', {}, `It sinks: it weighs ${weight}, and can displace only ${most}.`));
    }
    const rest = subject.hydrostatics.atRest();
    const groups = { 'At rest in still water': figuresAtRest(subject, rest), 'Held upright': figuresUpright(subject) };
    const tables = Object.entries(groups).flatMap(([name, figures]) => {
      const table = new Table(name);
      table.show(spelt(figures));
      return [make('h3', {}, name), table.element];
    });
    const save = action('Export table', () =>
      saveCsv('hydrostatics', ['figure', 'value', 'unit'], Object.values(groups).flat()),
    );
    const [warning, curve] = [warningFor(subject, rest), make('div')];
    const { scrollTop } = bench.body;
    results.replaceChildren(
      warning && make('p', {}, warning),
      ...tables,
      buttons(save),
      make('h3', {}, 'Righting arm'),
      curve,
    );
    offerTank(bench, subject, results, signal);
    const drawn = showCurve(subject, rest, curve, signal);
    bench.body.scrollTop = scrollTop;
    return drawn;
  });
  content.append(results);
}
