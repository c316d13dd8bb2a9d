// A boat's speed at each angle to the wind, as sailors draw it: the wind comes from the top.
import { DEGREE, listOf } from '../../../gauges/numbers.ts';
import { COLORS } from '../../../gauges/plot.ts';
import { make } from '../../shell/dom.ts';
import type { Sailed } from './towing.ts';

const [RADIUS, MARGIN] = [120, 28];

export function polarDiagram(points: Sailed[], text: string): HTMLElement {
  const [side, scale] = [2 * (RADIUS + MARGIN), devicePixelRatio];
  const canvas = make('canvas', { width: side * scale, height: side * scale, role: 'img', ariaLabel: text });
  Object.assign(canvas.style, { width: `${side}px`, maxWidth: '100%', display: 'block', margin: 'auto' });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.setTransform(scale, 0, 0, scale, (side * scale) / 2, (side * scale) / 2);
  Object.assign(pen, { font: '11px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });

  const fastest = Math.max(...points.map(({ speed }) => speed), 0.1);
  const ring = [0.1, 0.2, 0.5, 1, 2, 5].find((step) => fastest <= 5 * step) ?? 10;
  const rings = Math.ceil(fastest / ring);
  const at = (degrees: number, radius: number): [number, number] => [
    radius * Math.sin(degrees * DEGREE),
    -radius * Math.cos(degrees * DEGREE),
  ];
  Object.assign(pen, { strokeStyle: COLORS.grid, fillStyle: COLORS.ink });
  for (const number of listOf(rings, (index) => index + 1)) {
    pen.moveTo((RADIUS * number) / rings, 0);
    pen.arc(0, 0, (RADIUS * number) / rings, 0, 2 * Math.PI);
    pen.fillText(`${Number((number * ring).toFixed(1))} m/s`, ...at(0, (RADIUS * number) / rings));
  }
  for (const degrees of listOf(11, (index) => 30 * (index + 1))) {
    pen.moveTo(0, 0);
    pen.lineTo(...at(degrees, RADIUS));
    pen.fillText(`${Math.min(degrees, 360 - degrees)}°`, ...at(degrees, RADIUS + MARGIN / 2));
  }
  pen.stroke();

  pen.beginPath();
  Object.assign(pen, { strokeStyle: COLORS.first, lineWidth: 1.5 });
  const otherTack = points.map(({ angle, speed }) => ({ angle: -angle, speed })).reverse();
  for (const { angle, speed } of [...points, ...otherTack]) {
    pen.lineTo(...at(angle, (RADIUS * Math.max(speed, 0)) / (rings * ring)));
  }
  pen.stroke();
  return canvas;
}
