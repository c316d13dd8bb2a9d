// What each pass of a frame costs the GPU.
import { spell, sum } from '../../gauges/numbers.ts';
import { toLabel } from '../words.ts';
import { action, type Bench, buttons, hint, saveCsv, Table } from './parts.ts';

const REFRESH_MS = 500;

export function mount({ ocean, body, signal }: Bench): void {
  const [frame, passes] = [new Table('The frame'), new Table('GPU time by pass', ['Pass', 'Time', 'Share'])];
  const status = hint();
  const canTime = ocean.engine.timePasses(true);
  const rows = () => ocean.stats().passes.map(({ name, ms }) => [name, ms]);
  const save = action('Export CSV', () => saveCsv('gpu-time', ['pass', 'time (ms)'], rows()));
  const draw = action('Time a frame', () => ocean.render());
  body.append(frame.element, status, passes.element, ...(canTime ? [buttons(draw, save)] : []));

  function show() {
    const stats = ocean.stats();
    frame.show([
      ['Frame, from submission to completion', spell(stats.frameMs, 'ms')],
      ['GPU memory', spell(stats.gpuBytes / 1e6, 'MB')],
      ['Triangles of water', stats.tiles.triangles.toLocaleString('en')],
      ['Tiles drawn, and culled', `${stats.tiles.drawn}, ${stats.tiles.culled}`],
    ]);
    const total = sum(stats.passes.map(({ ms }) => ms));
    const timed = total > 0 ? [...stats.passes, { name: 'all passes', ms: total }] : [];
    passes.show(timed.map(({ name, ms }) => [toLabel(name), spell(ms, 'ms'), `${Math.round((100 * ms) / total)}%`]));
    status.textContent = canTime
      ? 'Browsers round GPU timestamps, often to 0.1 ms.'
      : 'This browser or GPU gives no timestamps, so passes cannot be timed one by one.';
  }
  const timer = setInterval(show, REFRESH_MS);
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    ocean.engine.timePasses(false);
  });
  show();
  if (ocean.paused && canTime) draw.click();
}
