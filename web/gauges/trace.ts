// A gauge's live trace: the last minute of its record, up to the present.
import { clamp, listOf, spell } from './numbers.ts';
import { type Colors, Plot } from './plot.ts';
import type { GaugeRecord, Recorder } from './recorder.ts';

/** A minute at the slowest rate. */
export const SAMPLES_SHOWN = 240;

export class Trace {
  readonly #plot: Plot;

  constructor(parent: HTMLElement, signal: AbortSignal, height = 140, colors?: () => Colors) {
    const options = { x: 'Time (s)', y: 'Height (m)', lines: [{ label: 'Height (m)' }], leastSpan: 0.02, height };
    this.#plot = new Plot(parent, { ...options, colors }, signal);
  }

  show(recorder: Recorder, { id, heights }: GaugeRecord, now: number): void {
    const present = Math.floor((now - recorder.timeOf(0)) / recorder.interval) + 1;
    const first = clamp(Math.min(present, heights.length) - SAMPLES_SHOWN, 0, heights.length);
    const shown = heights.slice(first, first + SAMPLES_SHOWN);
    const times = listOf(shown.length, (index) => recorder.timeOf(first + index));
    const [low, high] = [spell(Math.min(...shown), 'm'), spell(Math.max(...shown), 'm')];
    this.#plot.show({
      columns: [times, shown],
      x: [recorder.timeOf(first), recorder.timeOf(first + SAMPLES_SHOWN)],
      text: `Height of the water at ${id} against time. Lately it lay between ${low} and ${high}.`,
    });
  }
}
