// The sheet that shows the water from the side, along a line.
import { readWaterNow } from '../../../gauges/engine.ts';
import { spell } from '../../../gauges/numbers.ts';
import { type Paint, Plot } from '../../../gauges/plot.ts';
import type { Vector } from '../../../index.ts';
import { notice } from '../../../pages/notice.ts';
import { makeSvg } from '../../shell/dom.ts';
import { paced } from '../../shell/paced.ts';
import { askForPlace } from '../../viewport/ask.ts';
import { addLayer, projectionOf } from '../../viewport/overlay.ts';
import { askForWater } from '../gauges/scene.ts';
import { pathThrough } from '../lines.ts';
import { action, type Bench, buttons, hint, onWaterEdits, saveCsv, Table } from '../parts.ts';
import type { Station } from './course.ts';
import { paintSection, SAND, type Section } from './painter.ts';
import { type Line, lineThrough, type Survey, survey } from './survey.ts';

const MEANING =
  'The water goes round while the wave goes by. Crests outrun their group in deep water, and keep pace with it in the shallows. Heights and orbits are stretched.';
const NO_WAVES = 'No waves run along this line. Lay it across their crests to see orbits and speeds.';
const SHORTEST_LINE_M = 0.5;

/** Down to the bed if the waves feel it, and otherwise to where their orbits are a fifth of those at the top. */
function rangeOf({ levels, bed, waves }: Survey): [number, number] {
  const [level, deepest] = [Math.max(...levels), Math.min(...bed)];
  const wavelength = waves
    ? (2 * Math.PI) / Math.min(...waves.course.stations.map(({ wavenumber }) => wavenumber))
    : 20;
  const feelsBed = Math.min(...levels) - deepest < wavelength / 2;
  const bottom = feelsBed ? deepest : Math.min(...levels) - wavelength / 4;
  const span = Math.max(level - bottom, 0.1);
  return [bottom - 0.08 * span, level + 0.25 * span + 1.3 * (waves?.train.height ?? 0)];
}

/** At the two ends of the water. */
function figuresOf({ waves }: Survey): string[][] {
  const wet = waves?.course.stations.filter(({ depth }) => depth > 0) ?? [];
  const ends = [wet[0], wet.at(-1)].filter((station) => station !== undefined);
  if (!waves || ends.length === 0) return [];
  const row = (name: string, unit: string, of: (station: Station) => number) => [
    name,
    ...ends.map((end) => spell(of(end), unit)),
  ];
  return [
    row('Depth', 'm', ({ depth }) => depth),
    row('Period', 's', () => 1 / waves.train.frequency),
    row('Wavelength', 'm', ({ wavenumber }) => (2 * Math.PI) / wavenumber),
    row('Crest speed', 'm/s', ({ phaseSpeed }) => phaseSpeed),
    row('Group speed', 'm/s', ({ groupSpeed }) => groupSpeed),
  ];
}

export function mount({ workspace, ocean, body, signal }: Bench): void {
  const [x, , z] = ocean.getCamera().target;
  /** A line through a point turns and stretches with the waves; a drawn one stays. */
  let findLine: () => Line | Promise<Line> = () => lineThrough(ocean, [x, z]);
  let [sampled, section]: [Survey?, Section?] = [];
  let race: { station: number; time: number } | undefined;

  const paint: Paint = (pen, toX, toY) => section && paintSection(pen, toX, toY, section);
  const lines = [{ label: 'Surface' }, { label: 'Bed', color: SAND }];
  const plot = new Plot(body, { x: 'Distance (m)', y: 'Height (m)', lines, height: 240, paint }, signal);
  const [status, table] = [hint(), new Table('The waves along the line', ['Figure', 'At the start', 'At the end'])];

  const [path, label] = [makeSvg('path'), makeSvg('text', {}, '0 m')];
  function mark() {
    const points =
      sampled?.points.map(
        ([x, z], index): Vector => [x, Math.max(sampled?.levels[index] ?? 0, sampled?.bed[index] ?? 0), z],
      ) ?? [];
    const view = projectionOf(ocean);
    const start = points[0] && view.project(points[0]);
    path.setAttribute('d', pathThrough(view, points));
    label.setAttribute('transform', start && start.depth > 0 ? `translate(${start.x} ${start.y - 8})` : 'scale(0)');
  }
  addLayer(ocean, mark, signal).append(makeSvg('g', { class: 'instrument-mark', 'aria-hidden': 'true' }, path, label));

  async function show() {
    const [current, time] = [sampled, ocean.time];
    if (!current) return;
    const readings = await readWaterNow(ocean, current.points);
    if (current !== sampled || signal.aborted) return;
    const course = current.waves?.course;
    const reached = (speed: 'phaseSpeed' | 'groupSpeed') =>
      race && course?.travel(speed, race.station, time - race.time);
    // Both set out again from one crest when the first has arrived.
    if (course && reached('phaseSpeed') === undefined) race = { station: course.firstCrest(readings), time };
    const [crest, group] = [reached('phaseSpeed'), reached('groupSpeed')];
    section = { survey: current, readings, range: rangeOf(current), crest, group };
    const length = current.distances.at(-1) ?? 1;
    plot.show({
      columns: [current.distances, readings.map(({ height }) => height), current.bed],
      x: [0, length],
      y: section.range,
      text: `The water from the side, along ${spell(length, 'm')}. Crest marker at ${spell(crest, 'm')}, group marker at ${spell(group, 'm')}.`,
    });
  }
  async function sampleDepths() {
    sampled = await survey(ocean, await findLine());
    race = undefined;
    table.show(figuresOf(sampled));
    status.textContent = sampled.waves ? MEANING : NO_WAVES;
    mark();
    update();
  }
  const [update, resample] = [paced(show, 0, signal), paced(sampleDepths, 200, signal)];

  async function move() {
    const point = await askForWater(workspace, 'Click the water where the section should cut along the waves.');
    if (!point) return;
    findLine = () => lineThrough(ocean, point);
    resample();
  }
  async function draw() {
    const from = (await askForPlace(ocean, 'Click one end of the section.'))?.position;
    const to = from && (await askForPlace(ocean, 'Click its other end.'))?.position;
    if (!from || !to) return;
    if (Math.hypot(to[0] - from[0], to[2] - from[2]) < SHORTEST_LINE_M)
      return notice.info('The two ends are at the same place.');
    findLine = () => [
      [from[0], from[2]],
      [to[0], to[2]],
    ];
    resample();
  }
  function save() {
    const { survey, readings = [] } = section ?? {};
    const rows = survey?.points.map((point, index) => [
      survey.distances[index],
      ...point,
      readings[index]?.height,
      survey.bed[index],
    ]);
    saveCsv('section', ['distance (m)', 'x (m)', 'z (m)', 'surface (m)', 'bed (m)'], rows ?? []);
  }
  body.append(
    buttons(action('Move', move), action('Draw a line', draw), action('Export CSV', save)),
    status,
    table.element,
  );
  for (const type of ['frame', 'advance']) ocean.addEventListener(type, update, { signal });
  onWaterEdits({ ocean, signal }, resample);
  resample();
}
