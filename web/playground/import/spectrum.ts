// Picking another record or station of a wave file, or other columns of a typed spectrum. Each reads the files again.
import type { BuoyRecord, ImportOptions, ImportResult, SpectrumLayout } from '../../index.ts';
import { firstOcean } from '../../ocean/authored.ts';
import { importedField, seaPointer } from '../../ocean/importer/new-sea.ts';
import { button, make } from '../shell/dom.ts';
import { choice, type Review, type Reviewing, row } from './controls.ts';
import { playStorm, type Storm, stormForm } from './storm.ts';
import { recordTimeline, spell } from './timeline.ts';

interface Picker {
  controls: HTMLElement[];
  show(reading: ImportResult): void;
}

const COLUMNS = ['axis', 'density', 'direction', 'spread'] as const;
const AXIS_UNITS = { Hz: 'Frequency, Hz', s: 'Period, s', 'rad/s': 'Frequency, rad/s' };
const DENSITY_UNITS = { Hz: 'm² per Hz', s: 'm² per second of period', 'rad/s': 'm² per rad/s' };

function columnPicker({ titles = [], layout: first }: ImportResult, read: (options: ImportOptions) => void): Picker {
  let layout = first as SpectrumLayout;
  const change = (changes: object) => {
    layout = { ...layout, ...changes };
    read({ layout });
  };
  const column = (role: (typeof COLUMNS)[number], ...more: [string, string][]) =>
    choice([...more, ...Object.entries(titles)], (value) => {
      const chosen = value === '' ? null : Number(value);
      // A column that is in use changes places with this one.
      const rival = COLUMNS.find((other) => chosen !== null && layout[other] === chosen);
      const left = layout[role] ?? (rival === 'axis' || rival === 'density' ? chosen : null);
      change({ ...(rival && { [rival]: left }), [role]: chosen });
    });
  const selects = {
    axis: column('axis'),
    axisUnit: choice(Object.entries(AXIS_UNITS), (axisUnit) => change({ axisUnit })),
    density: column('density'),
    densityPer: choice(Object.entries(DENSITY_UNITS), (densityPer) => change({ densityPer })),
    direction: column('direction', ['', 'None']),
    spread: column('spread', ['', 'None']),
  };
  const labels = [
    'Band column',
    'Bands are by',
    'Density column',
    'Density is in',
    'Direction column',
    'Spread column',
  ];
  const rows = Object.values(selects).map((select, index) => row(labels[index] as string, select));
  return {
    controls: rows.slice(0, 2 + titles.length),
    show(reading) {
      layout = reading.layout as SpectrumLayout;
      for (const [key, select] of Object.entries(selects))
        select.value = `${layout[key as keyof typeof selects] ?? ''}`;
    },
  };
}

function stationPicker({ station, stations }: ImportResult, read: (options: ImportOptions) => void): Picker {
  if (!stations) return { controls: station ? [make('p', {}, `Station ${station}`)] : [], show() {} };
  const select = choice(
    stations.map((name) => [name, name]),
    (station) => read({ station }),
  );
  return {
    controls: [row('Station', select)],
    show(reading) {
      select.value = reading.station ?? '';
    },
  };
}

/** Each station has records of its own. */
function recordPicker(read: (options: ImportOptions) => void, play: (storm: Storm) => void): Picker {
  const box = make('div');
  let shown: { records: BuoyRecord[]; show(time: string): void } | undefined;
  function build(records: BuoyRecord[]) {
    const timeline = recordTimeline(records, (record) => read({ record }));
    const storm = stormForm(records, timeline.shade, play);
    box.replaceChildren(...timeline.controls, ...storm.controls);
    return {
      records,
      show(time: string) {
        timeline.show(time);
        storm.around(time);
      },
    };
  }
  return {
    controls: [box],
    show({ records = [], record = '' }) {
      box.hidden = records.length < 2;
      if (box.hidden) return;
      if (shown?.records !== records) shown = build(records);
      shown.show(record);
    },
  };
}

/** What has been read of one drop. It outlasts the drawer, which can be opened again. */
interface Readings {
  /** By the sea that each gave, so that the controls follow undo. */
  bySea: Map<string, ImportResult>;
  /** One list for each station, however many of its records are picked. */
  records: Map<string | undefined, BuoyRecord[] | undefined>;
  shown: ImportResult;
}

const READINGS = new WeakMap<ImportResult, Readings>();
const ELSEWHERE = 'The sea is not from this file now.';

export function reviewSpectrum({ workspace, files, result, correct }: Reviewing): Review {
  const isNew = !READINGS.has(result);
  const readings: Readings = READINGS.get(result) ?? { bySea: new Map(), records: new Map(), shown: result };
  READINGS.set(result, readings);

  /** The field that the file gave, and the tracks that it has. */
  function seaNow(): string {
    const { scene } = workspace;
    const fields = firstOcean(scene)?.waves?.sea;
    const index = Math.max(
      0,
      importedField(
        fields,
        [...readings.records.values()].flatMap((list) => list ?? []),
      ),
    );
    const { frequencies, densities, directions, height, period } = Object(fields?.[index]);
    const keyed = scene.keyframes?.numbers?.find(({ target }) => target === `${seaPointer(scene)}/${index}/height`);
    return JSON.stringify([
      frequencies,
      densities,
      directions,
      height,
      period,
      keyed?.keys?.length,
      keyed?.keys?.at(-1),
    ]);
  }
  function keep(reading: ImportResult): ImportResult {
    const records = readings.records.get(reading.station) ?? reading.records;
    readings.records.set(reading.station, records);
    readings.shown = { ...reading, ...(records && { records }) };
    readings.bySea.set(seaNow(), readings.shown);
    return readings.shown;
  }
  if (isNew) keep(result);

  /** What the options leave out stays as it is shown. */
  async function reread(options: ImportOptions): Promise<ImportResult> {
    const { record, station } = readings.shown;
    const shown = { ...(record && { record }), ...(station && { station }) };
    return keep(await workspace.ocean.importFile(files, { ...shown, ...options }));
  }
  let latest: ImportOptions;
  function read(options: ImportOptions): void {
    latest = options;
    correct(async () => options === latest && reread(options));
  }
  const play = (storm: Storm) =>
    correct(async () => {
      const reading = await reread({});
      await playStorm(workspace, reading.records ?? [], storm);
      const [from, to] = [storm.records[0], storm.records.at(-1)].map((record) => spell(record as BuoyRecord));
      const summary = `Keyframes play ${from} to ${to} UTC in ${storm.seconds} s. Picking a record removes them.`;
      keep({ ...reading, notes: [summary] });
    });

  const isSeries = (result.records?.length ?? 0) > 1;
  const pickers = [stationPicker(result, read), recordPicker(read, play)];
  if (result.layout && !isSeries) pickers.push(columnPicker(result, read));
  const again = button('Use this file again', () => read({}));
  return {
    controls: [again, ...pickers.flatMap(({ controls }) => controls)],
    show() {
      const reading = readings.bySea.get(seaNow());
      readings.shown = reading ?? readings.shown;
      again.hidden = reading !== undefined;
      for (const picker of pickers) picker.show(readings.shown);
      const [summary = ELSEWHERE, ...notes] = reading?.notes ?? [];
      return { summary, notes };
    },
  };
}
