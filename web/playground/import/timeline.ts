// A series of records as significant height against date, to pick one from.
import type { BuoyRecord } from '../../index.ts';
import { button, make, makeSvg } from '../shell/dom.ts';

const [WIDTH, HEIGHT] = [1000, 100];
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -24,
  PageUp: 24,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export const spell = ({ time }: BuoyRecord) => time.replace('T', ' ').replace('Z', '');

export function recordTimeline(records: BuoyRecord[], pick: (time: string) => void) {
  const at = (index: number) => records[index] as BuoyRecord;
  const last = records.length - 1;
  const start = Date.parse(at(0).time);
  const xAt = (moment: number) => (WIDTH * (moment - start)) / (Date.parse(at(last).time) - start);
  const xs = records.map(({ time }) => xAt(Date.parse(time)));
  const xOf = (index: number) => xs[index] as number;
  const best = (merit: (index: number) => number) =>
    records.reduce((best, _, index) => (merit(index) > merit(best) ? index : best), 0);
  const highest = best((index) => at(index).height);
  const top = Math.max(1, Math.ceil(at(highest).height));

  // The line breaks where the buoy was silent for long.
  const gap = Math.max(WIDTH / 100, (4 * WIDTH) / last);
  const points = records.map(({ height }, index) => {
    const point = `${xOf(index).toFixed(1)} ${(HEIGHT * (1 - height / top)).toFixed(1)}`;
    return index > 0 && xOf(index) - xOf(index - 1) < gap ? `L${point}` : `M${point}h0`;
  });
  const marker = makeSvg('path', { class: 'marker' });
  const span = makeSvg('path', { class: 'span' });
  const plot = makeSvg('svg', {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: 'none',
    'aria-hidden': 'true',
  });
  plot.append(span, makeSvg('path', { d: points.join('') }), marker);
  const limits = { ariaValueMin: '1', ariaValueMax: String(records.length) };
  const slider = make(
    'div',
    { className: 'records', role: 'slider', ariaLabel: 'Record', tabIndex: 0, ...limits },
    plot,
  );
  const caption = make('p', { className: 'hint' });
  let shown = last;

  function mark(index: number): void {
    shown = Math.max(0, Math.min(last, index));
    const { height, period, direction } = at(shown);
    const from = direction === undefined ? '' : `, from ${Math.round(direction) % 360}°`;
    marker.setAttribute('d', `M${xOf(shown)} 0V${HEIGHT}`);
    slider.ariaValueNow = String(shown + 1);
    slider.ariaValueText = `${spell(at(shown))} UTC: Hs ${height.toFixed(2)} m, Tp ${period.toFixed(1)} s${from}`;
    caption.textContent = slider.ariaValueText;
  }
  const choose = (index: number) => {
    mark(index);
    pick(at(shown).time);
  };
  const under = ({ clientX }: PointerEvent) => {
    const { left, width } = plot.getBoundingClientRect();
    return best((index) => -Math.abs(xOf(index) - (WIDTH * (clientX - left)) / width));
  };

  slider.onpointerdown = (event) => {
    if (event.button !== 0) return;
    slider.setPointerCapture(event.pointerId);
    mark(under(event));
  };
  slider.onpointermove = (event) => slider.hasPointerCapture(event.pointerId) && mark(under(event));
  slider.onlostpointercapture = () => choose(shown);
  slider.onkeydown = (event) => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    choose(shown + step);
  };

  const ends = [0, last].map((index) => make('span', {}, spell(at(index))));
  const jumps = [
    button('Earlier', () => choose(shown - 1)),
    button('Later', () => choose(shown + 1)),
    button('Highest', () => choose(highest)),
    button('Newest', () => choose(last)),
  ];
  return {
    controls: [
      make('p', { className: 'hint' }, `Significant height, 0 to ${top} m. Pick a time:`),
      slider,
      make('div', { className: 'row hint' }, ...ends),
      caption,
      make('div', { className: 'buttons' }, ...jumps),
    ],
    show: (record: string) => mark(records.findIndex(({ time }) => time === record)),
    /** Between two moments, in milliseconds. */
    shade(from: number, to: number): void {
      const [left, right] = [from, to].map((moment) => Math.max(0, Math.min(WIDTH, xAt(moment))));
      span.setAttribute('d', from < to ? `M${left} 0H${right}V${HEIGHT}H${left}z` : '');
    },
  };
}
