// Picking another of a buoy's records, or other columns of a typed spectrum. Either reads the files again.
import type { ImportOptions, ImportResult, SpectrumLayout } from '../../index.ts';
import { firstOcean } from '../../ocean/authored.ts';
import { isMeasured } from '../../ocean/importer/new-sea.ts';
import { choice, type Review, type Reviewing, row } from './controls.ts';
import { recordTimeline } from './timeline.ts';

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

export function reviewSpectrum({ workspace, files, result, correct }: Reviewing): Review {
  const seaNow = () => {
    const { frequencies, densities, directions } = Object(firstOcean(workspace.scene)?.waves?.sea?.find(isMeasured));
    return JSON.stringify([frequencies, densities, directions]);
  };
  /** By the sea that each gave, so that the controls follow undo. */
  const readings = new Map([[seaNow(), result]]);
  let latest: ImportOptions;
  const read = (options: ImportOptions) => {
    latest = options;
    correct(async () => {
      if (options !== latest) return;
      const reading = await workspace.ocean.importFile(files, options);
      readings.set(seaNow(), reading);
    });
  };
  const picker = result.records
    ? recordTimeline(result.records, (record) => read({ record }))
    : columnPicker(result, read);
  return {
    controls: picker.controls,
    show() {
      const reading = readings.get(seaNow());
      if (!reading) return undefined;
      picker.show(reading);
      const [summary = '', ...notes] = reading.notes;
      return { summary, notes };
    },
  };
}
