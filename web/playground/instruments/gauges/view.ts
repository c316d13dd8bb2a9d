// The sheet of wave gauges.
import { listOf } from '../../../gauges/numbers.ts';
import { Recorder } from '../../../gauges/recorder.ts';
import { analyse } from '../../../gauges/statistics.ts';
import { Trace } from '../../../gauges/trace.ts';
import { notice } from '../../../pages/notice.ts';
import { make } from '../../shell/dom.ts';
import { paced } from '../../shell/paced.ts';
import type { Workspace } from '../../workspace.ts';
import { action, type Bench, buttons, hint, type LongWork, longAction, saveCsv } from '../parts.ts';
import { hasLiveWater, stepThrough, transientNote } from '../transient.ts';
import { type AskedSea, askedSea } from './asked.ts';
import { Comparison } from './comparison.ts';
import { GaugeList } from './list.ts';
import { gaugesOf, placeGauge } from './scene.ts';
import { explainShallows } from './shallows.ts';

const LONG_RECORD_S = 20 * 60;
/** With fewer, Hs is uncertain by a tenth or more. */
const ENOUGH_WAVES = 100;

let kept: Recorder | undefined;

/** It goes on recording while the sheet is closed, so that a look at another tool loses no record and leaves no gap. */
function recorderOf(workspace: Workspace): Recorder {
  if (kept) return kept;
  const recorder = new Recorder(workspace.ocean);
  const updateGauges = () => recorder.setGauges(gaugesOf(workspace));
  workspace.addEventListener('change', updateGauges);
  updateGauges();
  recorder.listen();
  kept = recorder;
  return recorder;
}

async function exportRecords(recorder: Recorder): Promise<void> {
  await recorder.settled();
  const { records } = recorder;
  const rows = listOf(recorder.length, (sample) => [
    recorder.timeOf(sample),
    ...records.map(({ heights }) => heights[sample]),
  ]);
  saveCsv('gauges', ['time (s)', ...records.map(({ id }) => `${id} height (m)`)], rows);
}

function describeRecord({ length, interval }: Recorder, waves: number, isDry: boolean): string {
  if (length < 2) return 'Play to record, or work out 20 minutes at once.';
  if (isDry) return 'This gauge stands on dry land.';
  const seconds = Math.round(length * interval);
  const recorded = `${Math.floor(seconds / 60)} min ${seconds % 60} s recorded, with ${waves} ${waves === 1 ? 'wave' : 'waves'}.`;
  return waves < ENOUGH_WAVES ? `${recorded} The figures settle after ${ENOUGH_WAVES} or so.` : recorded;
}

export function mount({ workspace, ocean, body, signal }: Bench): void {
  const recorder = recorderOf(workspace);
  const list = new GaugeList(workspace, () => update());
  const [status, shallows, readings] = [hint(), make('p'), make('div')];
  const welcome = hint(
    'A gauge records the height of the water at one place. From that come the spectrum and the directions of the sea.',
  );
  const place = action(
    'Place a gauge',
    async () => {
      if (await placeGauge(workspace)) list.chosen = gaugesOf(workspace).length - 1;
      updateFromScene();
      place.focus();
    },
    { className: 'primary' },
  );
  const recordAhead: LongWork = async (onProgress, stopped) => {
    if (ocean.resolved.hasKeyedSurface)
      throw new Error('This sea follows keyframes, so it can only be recorded as it plays.');
    return recorder.recordAhead(LONG_RECORD_S, onProgress, stopped);
  };
  const record = longAction('Record 20 minutes', 'Recording the gauges', recordAhead, signal);
  const recordSteps: LongWork = async (onProgress, stopped) => {
    recorder.restart();
    await stepThrough(ocean, { seconds: LONG_RECORD_S, each: 1, look: () => recorder.settled() }, onProgress, stopped);
  };
  const [note, step] = [
    transientNote(),
    longAction('Step through 20 minutes', 'Stepping the water', recordSteps, signal),
  ];
  body.append(welcome, buttons(place, record), list.element, readings);
  const trace = new Trace(readings, signal);
  const [save, clear] = [
    action('Export CSV', () => exportRecords(recorder)),
    action('Clear', () => recorder.restart()),
  ];
  readings.append(status, note, buttons(step, save, clear), shallows);
  const comparison = new Comparison(readings, signal);

  /** By water body, until the scene changes. */
  const asked = new Map<number, AskedSea | undefined>();
  function showFigures() {
    const statistics = recorder.records.map(({ heights }) => analyse(heights, recorder.interval));
    const [chosen, figures] = [recorder.records[list.chosen], statistics[list.chosen]];
    list.show(statistics);
    note.hidden = !recorder.lacksTransient || !hasLiveWater(ocean);
    if (!chosen || !figures) return;
    const water = chosen.heights.length > 0 ? chosen.water : 0;
    if (!asked.has(water) || ocean.resolved.hasKeyedSurface) asked.set(water, askedSea(ocean, water));
    comparison.show(asked.get(water), chosen, recorder.interval, figures);
    status.textContent = describeRecord(recorder, figures.waveCount, chosen.water < 0);
    shallows.textContent = explainShallows(
      asked.get(water),
      chosen,
      figures,
      ocean.resolved.water[chosen.water]?.surf.enabled,
    );
    shallows.hidden = shallows.textContent === '';
  }
  function showTrace() {
    const chosen = recorder.records[list.chosen];
    if (chosen) trace.show(recorder, chosen, ocean.time);
  }
  const [updateFigures, updateTrace] = [paced(showFigures, 700, signal), paced(showTrace, 50, signal)];
  function update() {
    updateFigures();
    updateTrace();
  }
  function updateFromScene() {
    const gauges = gaugesOf(workspace);
    readings.hidden = record.disabled = gauges.length === 0;
    welcome.hidden = gauges.length > 0;
    asked.clear();
    list.refresh();
    update();
  }

  recorder.addEventListener('change', update, { signal });
  recorder.addEventListener('error', (event) => notice.error((event as CustomEvent).detail), { signal });
  for (const type of ['advance', 'seek']) ocean.addEventListener(type, updateTrace, { signal });
  workspace.addEventListener('change', updateFromScene, { signal });
  updateFromScene();
}
