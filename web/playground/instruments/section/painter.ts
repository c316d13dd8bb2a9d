// Draws a section: water, bed, orbits and markers.
import type { Reading } from '../../../gauges/engine.ts';
import { interpolate, listOf } from '../../../gauges/numbers.ts';
import { COLORS, type Paint } from '../../../gauges/plot.ts';
import type { Survey } from './survey.ts';

export interface Section {
  survey: Survey;
  readings: Reading[];
  /** The heights that the plot spans. */
  range: [number, number];
  /** Distances along the line. */
  crest: number | undefined;
  group: number | undefined;
}

type Scale = Parameters<Paint>[1];
type Pen = CanvasRenderingContext2D;

export const SAND = '#b9a27a';
const [COLUMNS, ROWS] = [7, 4];

function fillUnder(pen: Pen, xs: number[], ys: number[], color: string): void {
  const floor = pen.canvas.height;
  pen.beginPath();
  pen.moveTo(xs[0] ?? 0, floor);
  for (const [index, x] of xs.entries()) pen.lineTo(x, Math.min(ys[index] ?? 0, floor));
  pen.lineTo(xs.at(-1) ?? 0, floor);
  pen.fillStyle = color;
  pen.fill();
}

/** Orbits are on the scale of the heights both ways, so that they keep their shape. */
function paintOrbits(pen: Pen, x: Scale, y: Scale, { survey, readings, range }: Section): void {
  const { waves, levels, distances } = survey;
  if (!waves) return;
  const scale = y(0) - y(1);
  for (const station of listOf(COLUMNS, (column) => Math.round(((column + 0.5) * (distances.length - 1)) / COLUMNS))) {
    const [level, depth] = [levels[station] ?? 0, waves.course.stations[station]?.depth ?? 0];
    const wave = waves.course.waveAt(station, readings, levels);
    // In the swash the water goes further than it is deep, and linear theory has nothing to say.
    if (depth <= Math.hypot(...wave)) continue;
    for (const under of listOf(ROWS, (row) => (row * (level - range[0])) / (ROWS - 0.4)).filter(
      (under) => under < depth,
    )) {
      const { along, up, offset } = waves.course.orbit(station, under, wave);
      const [middleX, middleY] = [x(distances[station] ?? 0), y(level - under)];
      pen.beginPath();
      pen.ellipse(middleX, middleY, scale * along, scale * up, 0, 0, 2 * Math.PI);
      pen.stroke();
      pen.beginPath();
      pen.arc(middleX + scale * offset[0], middleY - scale * offset[1], 2, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

export function paintSection(pen: Pen, x: Scale, y: Scale, section: Section): void {
  const { survey, readings, crest, group } = section;
  const [xs, heights] = [survey.distances.map(x), readings.map(({ height }) => height)];
  fillUnder(pen, xs, heights.map(y), `${COLORS.first}30`);
  Object.assign(pen, {
    strokeStyle: '#ffffff90',
    fillStyle: '#fff',
    lineWidth: 1,
    textAlign: 'center',
    textBaseline: 'top',
  });
  paintOrbits(pen, x, y, section);
  fillUnder(pen, xs, survey.bed.map(y), SAND);
  const markers = [
    { name: 'Crest', at: crest, color: '#fff', top: 0 },
    { name: 'Group', at: group, color: COLORS.second, top: 12 },
  ];
  for (const { name, at, color, top } of markers) {
    if (at === undefined) continue;
    Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: 1.5 });
    pen.beginPath();
    pen.moveTo(x(at), top + 12);
    pen.lineTo(x(at), y(interpolate(heights, at / (survey.distances[1] ?? 1))));
    pen.stroke();
    pen.fillText(name, Math.min(Math.max(x(at), 16), (xs.at(-1) ?? 0) - 16), top);
  }
}
