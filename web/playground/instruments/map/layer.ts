// Lays a chart on the water in the picture: colours in a canvas, and arrows in the overlay.
import type { Ocean, Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add } from '../../../ocean/vectors.ts';
import { byId, make, makeSvg } from '../../shell/dom.ts';
import { addLayer, canvas, projectionOf } from '../../viewport/overlay.ts';
import { pathThrough } from '../lines.ts';
import { type Chart, colorAt, speedOf } from './chart.ts';
import { cellAt, SIDE } from './tally.ts';

/** The colours are worked out for at most this many pixels, and stretched. */
const MAX_PIXELS = 150_000;
/** Cells from one arrow to the next. */
const ARROW_SPACING = 6;
const MIN_ARROW_SHARE = 0.25;

/** The index of the cell that is seen at a pixel, or -1. */
export function cellSeen(view: Projection, { square, level }: Chart, x: number, y: number): number {
  const ray = view.ray(x, y);
  const depth = (level - view.eye[1]) / ray[1];
  return depth > 0 ? cellAt(square, view.eye[0] + depth * ray[0], view.eye[2] + depth * ray[2]) : -1;
}

/** Each as lines through the world. */
function arrowsOf({ cells, square, topSpeed }: Chart): Vector[][] {
  const isOnLattice = (index: number) => index % ARROW_SPACING === ARROW_SPACING / 2;
  return cells.flatMap((cell, index) => {
    if (!cell?.hasCurrent || !isOnLattice(index % SIDE) || !isOnLattice(Math.floor(index / SIDE))) return [];
    const [speed, longest] = [speedOf(cell), (0.9 * ARROW_SPACING * square.width) / SIDE];
    const length = longest * Math.min(speed / topSpeed, 1);
    const [x, z] = [cell.current[0] / speed, cell.current[1] / speed];
    const at = (ahead: number, aside: number): Vector =>
      add(add([cell.point[0], cell.level, cell.point[1]], [x, 0, z], ahead), [-z, 0, x], aside);
    const [tip, barb] = [length / 2, 0.3 * Math.max(length, MIN_ARROW_SHARE * longest)];
    return [
      [at(-tip, 0), at(tip, 0)],
      [at(tip - barb, 0.6 * barb), at(tip, 0), at(tip - barb, -0.6 * barb)],
    ];
  });
}

/** Gives a way to show a chart, or none. */
export function chartLayer(ocean: Ocean, signal: AbortSignal): (chart: Chart | undefined) => void {
  const sheet = make('canvas', { className: 'instrument-map', ariaHidden: 'true' });
  const path = makeSvg('path', { class: 'instrument-mark arrows' });
  let shown: { chart: Chart; colors: Uint32Array; arrows: Vector[][] } | undefined;
  let drawnFor = '';

  function draw(view: Projection) {
    const { clientWidth, clientHeight } = canvas;
    const viewpoint = JSON.stringify([ocean.getCamera(), clientWidth, clientHeight]);
    sheet.hidden = !shown || clientWidth * clientHeight === 0;
    if (!shown || sheet.hidden || viewpoint === drawnFor) return;
    drawnFor = viewpoint;
    const coarseness = Math.max(1, Math.sqrt((clientWidth * clientHeight) / MAX_PIXELS));
    const [width, height] = [Math.ceil(clientWidth / coarseness), Math.ceil(clientHeight / coarseness)];
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) {
      const [x, y] = [((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height];
      const index = cellSeen(view, shown.chart, x * clientWidth, y * clientHeight);
      if (index >= 0) pixels[at] = shown.colors[index] ?? 0;
    }
    Object.assign(sheet, { width, height });
    sheet.style.height = `${clientHeight}px`;
    sheet.getContext('2d')?.putImageData(image, 0, 0);
    path.setAttribute('d', shown.arrows.map((line) => pathThrough(view, line)).join(''));
  }

  byId('overlay').before(sheet);
  signal.addEventListener('abort', () => sheet.remove());
  addLayer(ocean, draw, signal).append(path);
  return (chart) => {
    const bytes = chart?.cells.flatMap((cell) =>
      cell ? [...colorAt(cell.height / chart.topHeight), 255] : [0, 0, 0, 0],
    );
    shown = chart && { chart, colors: new Uint32Array(Uint8Array.from(bytes ?? []).buffer), arrows: arrowsOf(chart) };
    drawnFor = '';
    path.removeAttribute('d');
    draw(projectionOf(ocean));
  };
}
