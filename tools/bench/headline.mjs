// The table of targets. The peers are open-source browser oceans, measured in the same way.
import { brief } from './measure.mjs';

/**
 * @param {Record<string, import('./pages.mjs').PageFigures>} pages Those that were measured.
 * @param {number[]} megabytes Of `island` with its live water and without, if they were measured.
 * @returns {string[]} The targets that were missed.
 */
export function printHeadline(pages, [megabytes, inertMegabytes]) {
  /** @param {string} name */
  const live = (name) => {
    const [whole, inert] = [pages[name], pages[`${name}-inert`]];
    return whole && inert && brief(whole.frame - inert.frame);
  };
  /** @param {string} name */
  const wait = (name) => {
    const [whole, inert] = [pages[name], pages[`${name}-inert`]];
    return whole && inert && brief(whole.firstFrame / inert.firstFrame);
  };
  /** @type {[name: string, ours: number | undefined, target: number, unit: string, bestPeer: string][]} */
  const rows = [
    ['Benchmark sea, spectral, high', pages.sea?.frame, 6, 'yardsticks', '24'],
    ['Benchmark sea, FFT, high', pages['sea-fft']?.frame, 6, 'yardsticks', '24'],
    ['Benchmark sea, spectral, low', pages['sea-low']?.frame, 2.5, 'yardsticks', '3.6, for a flat plane'],
    ['island, high', pages.island?.frame, 20, 'yardsticks', 'none has it'],
    ['What live water adds to island', live('island'), 4, 'yardsticks', ''],
    ['What live water adds to harbour', live('harbour'), 4, 'yardsticks', ''],
    ["Its factor on island's first frame", wait('island'), 1.5, 'times', ''],
    ["Its factor on harbour's first frame", wait('harbour'), 1.5, 'times', ''],
    ['First frame of the benchmark sea', pages.sea?.firstFrame, 45, 'yardsticks', 'about 170'],
    ['First frame of island', pages.island?.firstFrame, 150, 'yardsticks', ''],
    ["All that the sea's embed fetches, gzipped", pages.sea?.kilobytes, 450, 'kB', '318, for far less'],
    ['The same for island', pages.island?.kilobytes, 700, 'kB', ''],
    ["The playground's first load, gzipped", pages.playground?.kilobytes, 450, 'kB', ''],
    ['GPU memory, island, high, 1920x1080', megabytes, 250, 'MB', ''],
    ['What live water adds to that', megabytes && inertMegabytes && megabytes - inertMegabytes, 60, 'MB', ''],
  ];
  const measured = rows.flatMap(([name, ours, target, unit, peer]) =>
    ours === undefined ? [] : { name, row: { ours, target, unit, met: ours <= target, 'best peer': peer } },
  );
  if (measured.length > 0) console.table(Object.fromEntries(measured.map(({ name, row }) => [name, row])));
  return measured.flatMap(({ name, row }) => (row.met ? [] : `${name}: over ${row.target} ${row.unit}`));
}
