// The sheet of wave rays, which are drawn over the picture.

import { describeWaters, disperse, tallestTrain, type Water } from '../../../gauges/engine.ts';
import { bearingOf, DEGREE, headingOf, spell } from '../../../gauges/numbers.ts';
import type { GroundPoint, Vector } from '../../../index.ts';
import { make, makeSvg } from '../../shell/dom.ts';
import { fillIn, formNumber, numberIn } from '../../shell/number-entry.ts';
import { paced } from '../../shell/paced.ts';
import { addLayer, projectionOf } from '../../viewport/overlay.ts';
import { pathThrough } from '../lines.ts';
import { action, type Bench, buttons, hint, labelled, onWaterEdits, saveCsv } from '../parts.ts';
import { gridPoints, traceRays } from './trace.ts';

const SIDE = 257;
const MEANING =
  'Waves slow down in the shallows, and so turn toward them. Walls and cliffs send them back. Where rays crowd together the waves grow; where they spread, the water is calmer.';
const NO_BED =
  'Rays bend over a sea bed and bounce off walls, and this scene has neither in an ocean or a lake. Try the Island or Breakwater preset.';
/** A ray is drawn with a corner each time that it has turned this far. */
const CORNER = 0.7 * DEGREE;

const headingAt = (ray: GroundPoint[], index: number) => {
  const [[x0, z0], [x1, z1]] = [ray[index - 1], ray[index]] as [GroundPoint, GroundPoint];
  return Math.atan2(z1 - z0, x1 - x0);
};

const turnBetween = (from: number, to: number) => Math.abs(Math.atan2(Math.sin(to - from), Math.cos(to - from)));

function corners(ray: GroundPoint[]): GroundPoint[] {
  let last = headingAt(ray, 1);
  return ray.filter((_, index) => {
    if (index === 0 || index === ray.length - 1) return true;
    const isCorner = turnBetween(last, headingAt(ray, index + 1)) > CORNER;
    if (isCorner) last = headingAt(ray, index + 1);
    return isCorner;
  });
}

export function mount({ workspace, ocean, body, signal }: Bench): void {
  let [rays, walls, depths, water]: [GroundPoint[][], GroundPoint[][], number[], Water?] = [[], [], []];
  const period = formNumber(8, { min: 0.2, max: 1000, unit: 's' });
  const bearing = formNumber(270, { min: -360, max: 360, unit: '°' });
  const count = formNumber(60, { min: 1, max: 300, step: 1 });
  const [summary, controls] = [make('p', { role: 'status' }), make('div', { oninput: () => retrace() })];
  const save = action('Export CSV', () => {
    const rows = rays.flatMap((ray, index) => ray.map((point) => [index + 1, ...point]));
    saveCsv('rays', ['ray', 'x (m)', 'z (m)'], rows);
  });
  controls.append(
    hint(MEANING),
    labelled('Period (s)', period),
    labelled('Coming from (°)', bearing),
    labelled('Rays', count),
    buttons(save),
  );
  body.append(summary, controls);

  const path = makeSvg('path', { class: 'instrument-mark rays' });
  function draw() {
    const view = projectionOf(ocean);
    const lifted = rays.map((ray) => ray.map(([x, z]): Vector => [x, water?.level ?? 0, z]));
    path.setAttribute('d', lifted.map((ray) => pathThrough(view, ray)).join(''));
  }
  addLayer(ocean, draw, signal).append(path);

  async function trace() {
    const invalid = [period, bearing, count].find(({ validity }) => !validity.valid);
    controls.hidden = !water;
    rays = [];
    if (!water || invalid) {
      summary.textContent = water && invalid ? invalid.validationMessage : NO_BED;
      return draw();
    }
    const [{ zone, gravity }, sampled] = [water, depths];
    const local = await disperse(
      gravity,
      1 / numberIn(period),
      sampled.map((depth) => Math.max(depth, 1e-3)),
    );
    const speeds = local.map(({ phaseSpeed }, index) => ((sampled[index] ?? 0) > 0 ? phaseSpeed : 0));
    const map = { area: zone, side: SIDE, speeds, depths: sampled, walls };
    const traced = traceRays(map, headingOf(numberIn(bearing)), numberIn(count));
    const most = Math.max(...traced.map((ray) => turnBetween(headingAt(ray, 1), headingAt(ray, ray.length - 1))), 0);
    summary.textContent = `${traced.length} rays cross the water, and turn by up to ${spell(most / DEGREE, '°')}.`;
    rays = traced.map(corners);
    draw();
  }

  /** Of the water with the tallest waves. */
  async function sampleDepths() {
    const height = (one: Water) => tallestTrain(one)?.height ?? 0;
    const still = describeWaters(ocean).filter(({ level }) => level !== null);
    const [tallest] = still.sort((a, b) => height(b) - height(a));
    const { level, depth = 0 } = tallest ?? {};
    const found = ocean.engine.waterlines(level ?? 0);
    const chosen = workspace.scene.terrain || found.length > 0 ? tallest : undefined;
    const ground = chosen ? await ocean.sampleTerrain(gridPoints(chosen.zone, SIDE)) : [];
    [water, walls] = [chosen, found];
    depths = ground.map(({ height }) => (height === null ? depth : (level ?? 0) - height));
    const { frequency = 1 / 8, heading = [1, 0] as const } = tallestTrain(water) ?? {};
    fillIn(period, Number((1 / frequency).toPrecision(3)));
    fillIn(bearing, Math.round(bearingOf(heading)));
  }
  const [retrace, resample] = [paced(trace, 50, signal), paced(sampleDepths, 400, signal)];
  onWaterEdits({ ocean, signal }, resample);
  resample();
}
