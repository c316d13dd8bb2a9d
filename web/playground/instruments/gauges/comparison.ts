// The sea that was asked for, beside the one that a gauge measured.
import { measureRose, summariseRose } from '../../../gauges/directions.ts';
import { interpolate, listOf, spell } from '../../../gauges/numbers.ts';
import { COLORS, Plot } from '../../../gauges/plot.ts';
import type { GaugeRecord } from '../../../gauges/recorder.ts';
import type { SeaStatistics, Spectrum } from '../../../gauges/statistics.ts';
import { make } from '../../shell/dom.ts';
import { action, buttons, hint, saveCsv, Table } from '../parts.ts';
import type { AskedSea } from './asked.ts';
import { Rose } from './rose.ts';

const PLOTTED = 240;

export class Comparison {
  readonly #table = new Table('The sea at the gauge', ['Figure', 'Asked for', 'Measured']);
  readonly #rose = new Rose();
  readonly #plot: Plot;
  #asked: AskedSea | undefined;
  #spectrum: Spectrum | undefined;

  constructor(parent: HTMLElement, signal: AbortSignal) {
    const lines = [
      { label: 'Measured', isFilled: true },
      { label: 'Asked for', color: COLORS.second, isDashed: true },
    ];
    parent.append(this.#table.element, make('h3', {}, 'Spectrum'));
    this.#plot = new Plot(parent, { x: 'Frequency (Hz)', y: 'Energy (m²/Hz)', lines }, signal);
    parent.append(
      buttons(action('Export spectrum', () => this.#export())),
      make('h3', {}, 'Where the waves come from'),
      this.#rose.element,
      hint('The share of the energy in each 15°: filled as measured, dashed as asked for.'),
    );
  }

  show(asked: AskedSea | undefined, record: GaugeRecord, interval: number, statistics: SeaStatistics): void {
    const { height, peakPeriod, meanPeriod, highest, spectrum } = statistics;
    this.#asked = asked;
    this.#spectrum = spectrum;
    const rose = spectrum ? measureRose(record, interval, spectrum) : [];
    const [wanted, found] = [summariseRose(asked?.rose ?? []), summariseRose(rose)];
    const row = (name: string, unit: string, ...values: (number | undefined)[]) => [
      name,
      ...values.map((value) => spell(value, unit)),
    ];
    this.#table.show([
      row('Significant height, Hs', 'm', asked?.height, record.heights.length > 1 ? height : undefined),
      row('Peak period, Tp', 's', asked?.peakPeriod, peakPeriod),
      row('Mean period, Tz', 's', undefined, meanPeriod),
      row('Highest wave', 'm', undefined, highest),
      row('Coming from', '°', wanted?.bearing, found?.bearing),
      row('Spread', '°', wanted?.spread, found?.spread),
    ]);
    this.#rose.show(asked?.rose ?? [], rose);

    const reach = asked?.reach ?? 3 / (peakPeriod ?? 6);
    const frequencies = listOf(PLOTTED, (index) => ((index + 1) * reach) / PLOTTED);
    const nothing = frequencies.map(() => null);
    const measured = spectrum ? frequencies.map((f) => interpolate(spectrum.densities, f / spectrum.step)) : nothing;
    // A Hann window spreads one frequency over a bin and a half.
    const given = asked?.densitiesAt(frequencies, Math.max(1.5 * (spectrum?.step ?? 0), reach / 100)) ?? nothing;
    const peaks = [asked?.peakPeriod, peakPeriod].map((period) => spell(period && 1 / period, 'Hz'));
    this.#plot.show({
      columns: [frequencies, measured, given],
      x: [0, reach],
      y: [0, 1.1 * Math.max(...[...measured, ...given].map(Number), 1e-6)],
      text: `Energy against frequency. The peak asked for is at ${peaks[0]}, and the one measured at ${peaks[1]}.`,
    });
  }

  #export(): void {
    const { step = 0, densities = [] } = this.#spectrum ?? {};
    const frequencies = densities.slice(1).map((_, index) => (index + 1) * step);
    const given = this.#asked?.densitiesAt(frequencies, step);
    const rows = frequencies.map((frequency, index) => [frequency, densities[index + 1], given?.[index]]);
    saveCsv('spectrum', ['frequency (Hz)', 'measured density (m²/Hz)', 'asked density (m²/Hz)'], rows);
  }
}
