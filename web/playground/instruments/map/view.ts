// The sheet of the map of wave height and mean current, which is drawn over the picture.
import { bearingOf, clamp, DEGREE, spell } from '../../../gauges/numbers.ts';
import type { Ocean } from '../../../index.ts';
import { bearing } from '../../../ocean/orbit.ts';
import { notice } from '../../../pages/notice.ts';
import { make } from '../../shell/dom.ts';
import { fillIn, formNumber, numberIn } from '../../shell/number-entry.ts';
import { paced } from '../../shell/paced.ts';
import { canvas, projectionOf } from '../../viewport/overlay.ts';
import {
  action,
  type Bench,
  buttons,
  hint,
  type LongWork,
  labelled,
  longAction,
  onWaterEdits,
  saveCsv,
} from '../parts.ts';
import { hasLiveWater, transientNote } from '../transient.ts';
import { type Chart, chartOf, GRADIENT, roundUp, speedOf } from './chart.ts';
import { cellSeen, chartLayer } from './layer.ts';
import { leadingTrain, surveyAhead, surveySteps } from './survey.ts';
import { type Cell, type Square, Tally } from './tally.ts';

const WIDTH_M = [1, 20_000] as const;
const MIN_WAVELENGTHS = 3;
const POINT = 'Point at the map to read it.';
const COLUMNS = ['x (m)', 'z (m)', 'mean level (m)', 'Hs (m)', 'current x (m/s)', 'current z (m/s)'];

/** About the camera's target, and wide enough for most of what is seen and for a few waves. */
function squareInView(ocean: Ocean): Square {
  const camera = ocean.getCamera();
  const seen = 4 * Math.tan((camera.fov * DEGREE) / 2) * bearing(camera).distance;
  const width = Math.max(seen, MIN_WAVELENGTHS * (leadingTrain(ocean)?.wavelength ?? 0));
  return { center: [camera.target[0], camera.target[2]], width: roundUp(clamp(width, ...WIDTH_M)) };
}

function lookFromAbove(ocean: Ocean, { square: { center, width }, level }: Chart): void {
  const { fov } = ocean.getCamera();
  const height = (0.6 * width) / Math.tan((fov * DEGREE) / 2) / Math.min(1, canvas.clientWidth / canvas.clientHeight);
  const [x, z] = center;
  // A little to the south, so that north is up.
  ocean.moveCamera({ position: [x, level + height, z + 0.1 * height], target: [x, level, z], fov });
}

function describeChart({ wet }: Chart): string {
  if (wet.length === 0) return 'There is no water here. Look at some, and press Map this view.';
  const heights = wet.map(({ height }) => height);
  const fastest = Math.max(...wet.map(speedOf));
  const current = fastest > 0 ? `The mean current reaches ${spell(fastest, 'm/s')}.` : 'No mean current shows.';
  return `Hs runs from ${spell(Math.min(...heights), 'm')} to ${spell(Math.max(...heights), 'm')}. ${current}`;
}

function describeCell(cell: Cell): string {
  const toward = Math.round(bearingOf(cell.current) + 180) % 360;
  const current = cell.hasCurrent ? `, current ${spell(speedOf(cell), 'm/s')} toward ${toward}°` : '';
  return `At ${cell.point.map((value) => spell(value)).join(', ')}: Hs ${spell(cell.height, 'm')}${current}.`;
}

export function mount({ ocean, body, signal }: Bench): void {
  let square = squareInView(ocean);
  let tally = new Tally(square);
  let chart: Chart | undefined;
  let surveying = new AbortController();
  const lay = chartLayer(ocean, signal);

  const width = formNumber(square.width, { min: WIDTH_M[0], max: WIDTH_M[1], unit: 'm' });
  const seconds = formNumber(60, { min: 1, max: 3600, unit: 's' });
  const [summary, source, readout, arrows] = [make('p', { role: 'status' }), hint(), hint(POINT), hint()];
  const [ramp, ticks] = [make('div', { className: 'ramp' }), make('div', { className: 'ticks' })];
  readout.classList.add('reading');
  ramp.style.background = GRADIENT;
  const legend = make(
    'figure',
    { className: 'legend' },
    make('figcaption', {}, 'Wave height, Hs (m)'),
    ramp,
    ticks,
    arrows,
  );

  const show = paced(
    () => {
      chart = tally.count > 0 ? chartOf(tally) : undefined;
      lay(chart);
      legend.hidden = readout.hidden = above.disabled = !chart?.wet.length;
      if (!chart) return;
      const { topHeight, topSpeed, wet } = chart;
      const tick = (share: number) => make('span', {}, String(Number((share * topHeight).toPrecision(3))));
      ticks.replaceChildren(...[0, 0.25, 0.5, 0.75, 1].map(tick));
      arrows.textContent = `Arrows are the mean current at the surface. The longest is ${topSpeed} m/s.`;
      arrows.hidden = !wet.some(({ hasCurrent }) => hasCurrent);
      // Only once, or a screen reader would hear of every batch.
      if (summary.ariaBusy === null) summary.textContent = describeChart(chart);
    },
    300,
    signal,
  );

  /** Gives up the survey that is running, and fills a new tally. */
  async function survey(fill: (stopped: AbortSignal) => Promise<void>, isStepped: boolean): Promise<void> {
    surveying.abort();
    const own = new AbortController();
    surveying = own;
    tally = new Tally(square);
    Object.assign(summary, { textContent: 'Measuring…', ariaBusy: 'true' });
    source.textContent = '';
    note.hidden = isStepped || !hasLiveWater(ocean);
    const start = ocean.time;
    await fill(AbortSignal.any([signal, own.signal])).finally(() => {
      if (own.signal.aborted) return;
      summary.ariaBusy = null;
      const span = isStepped ? `Stepped from ${spell(start, 's')} to ${spell(ocean.time, 's')}. ` : '';
      source.textContent = `${span}Each point was read ${tally.count} times.`;
      show();
    });
  }

  const fail = (error: unknown) => signal.aborted || notice.error(error);
  const ahead = (stopped: AbortSignal) => surveyAhead(ocean, tally, show, stopped);
  // It does not wait for the survey, so that an edit cuts that short.
  const remap = paced(() => void survey(ahead, false).catch(fail), 400, signal);
  const step: LongWork = async (onProgress, cancelled) => {
    if (!seconds.validity.valid) throw new Error(seconds.validationMessage);
    const report = (done: number) => {
      onProgress(done);
      show();
    };
    const steps = (stopped: AbortSignal) =>
      surveySteps(ocean, tally, numberIn(seconds), report, AbortSignal.any([stopped, cancelled]));
    return survey(steps, true);
  };

  const stepping = longAction('Step and map', 'Stepping the water', step, signal);
  const note = transientNote();
  const here = action('Map this view', () => {
    square = squareInView(ocean);
    fillIn(width, square.width);
    remap();
  });
  const above = action('Look from above', () => chart && lookFromAbove(ocean, chart));
  const save = action('Export CSV', () => {
    const row = ({ point, level, height, current }: Cell) => [...point, level, height, ...current];
    saveCsv('wave-map', COLUMNS, chart?.wet.map(row) ?? []);
  });
  body.append(summary, legend, readout, buttons(here, above, save), labelled('Width (m)', width));
  body.append(note, source, labelled('Step for (s)', seconds), buttons(stepping));

  width.addEventListener('change', () => {
    if (!width.validity.valid) return notice.error(width.validationMessage);
    square = { ...square, width: numberIn(width) };
    remap();
  });
  function read({ offsetX, offsetY }: PointerEvent) {
    const cell = chart?.cells[cellSeen(projectionOf(ocean), chart, offsetX, offsetY)];
    readout.textContent = cell ? describeCell(cell) : POINT;
  }
  for (const type of ['pointermove', 'pointerdown'] as const) canvas.addEventListener(type, read, { signal });
  ocean.addEventListener('change', ({ detail }) => detail.path === '' && here.click(), { signal });
  onWaterEdits({ ocean, signal }, remap);
  show();
  remap();
}
