// A compass rose of the energy that comes from each bearing.
import { SECTORS, summariseRose } from '../../../gauges/directions.ts';
import { spell } from '../../../gauges/numbers.ts';
import { COLORS } from '../../../gauges/plot.ts';
import { makeSvg } from '../../shell/dom.ts';

const RADIUS = 80;
const POINTS = ['N', 'E', 'S', 'W'];

function at(turns: number, radius: number): { x: number; y: number } {
  return { x: radius * Math.sin(2 * Math.PI * turns), y: -radius * Math.cos(2 * Math.PI * turns) };
}

function outline(rose: number[], most: number): string {
  const corners = rose.flatMap((share, sector) =>
    [-0.5, 0.5].map((side) => at((sector + side) / SECTORS, (RADIUS * share) / most)),
  );
  return corners.length > 0 ? `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}Z` : '';
}

function inWords(name: string, rose: number[]): string {
  const summary = summariseRose(rose);
  return summary ? ` ${name}: from ${spell(summary.bearing, '°')}, spread ${spell(summary.spread, '°')}.` : '';
}

export class Rose {
  readonly element = makeSvg('svg', { class: 'rose', viewBox: '-100 -100 200 200', role: 'img' });

  /** Each is the share of the energy in each sector, or empty. */
  show(asked: number[], measured: number[]): void {
    const most = Math.ceil(Math.max(...asked, ...measured, 0.1) * 10 - 1e-6) / 10;
    const label = at(0.125, 1);
    const rings = [0.5, 1].flatMap((part) => [
      makeSvg('circle', { r: part * RADIUS }),
      makeSvg(
        'text',
        { x: label.x * (part * RADIUS + 12), y: label.y * (part * RADIUS + 12) },
        `${Math.round(100 * part * most)}%`,
      ),
    ]);
    const spokes = POINTS.flatMap((point, index) => {
      const { x, y } = at(index / 4, RADIUS);
      return [makeSvg('line', { x2: x, y2: y }), makeSvg('text', at(index / 4, RADIUS + 11), point)];
    });
    this.element.replaceChildren(
      ...rings,
      ...spokes,
      makeSvg('path', { d: outline(measured, most), stroke: COLORS.first, fill: `${COLORS.first}50` }),
      makeSvg('path', {
        d: outline(asked, most),
        stroke: COLORS.second,
        'stroke-width': 1.5,
        'stroke-dasharray': '4 2',
      }),
    );
    this.element.ariaLabel = `Direction rose.${inWords('Asked for', asked)}${inWords('Measured', measured)}`;
  }
}
