// Flies the view to what is selected.

import { reducedMotion } from '../../element/dom.ts';
import type { Camera, Ocean, Vector } from '../../index.ts';
import { bearing, placed } from '../../ocean/orbit.ts';
import { valueAt } from '../../ocean/pointer.ts';
import type { ResolvedWater } from '../../ocean/resolved.ts';
import { surveyed } from '../../ocean/survey.ts';
import { add, clamp, rotate } from '../../ocean/vectors.ts';
import { notice } from '../../pages/notice.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { canvas } from './overlay.ts';
import { overLand } from './unbury.ts';

interface Ball {
  center: Vector;
  radius: number;
}

const FLIGHT_MS = 600;
/** Leaves room for the handles, and some of the surroundings. */
const MARGIN = 2;
const MIN_RADIUS_M = 0.5;
/** In radians: high enough to see over waves. */
const PITCH = { min: 0.3, max: 1.3 };

function ballAround(points: Vector[], more = 0): Ball | undefined {
  const end = (pick: (a: number, b: number) => number) =>
    points.reduce((best, point) => best.map((value, axis) => pick(value, point[axis] ?? 0)) as Vector);
  if (points.length === 0) return undefined;
  const [least, size] = [end(Math.min), add(end(Math.max), end(Math.min), -1)];
  return { center: add(least, size, 0.5), radius: Math.hypot(...size) / 2 + more };
}

/** Where the object will be when the view gets there. A scattered one is all its copies. */
async function objectBall({ ocean }: Workspace, index: number): Promise<Ball | undefined> {
  const ids = new Set(ocean.resolved.bodyIds(index));
  const shape = ballAround(ocean.describeMesh(ocean.resolved.idOf('objects', index))?.bounds ?? []);
  const bodies = (await ocean.getObjects()).filter(({ id }) => ids.has(id));
  const seconds = ocean.paused ? 0 : (ocean.speed * FLIGHT_MS) / 1000;
  const middles = bodies.map(({ position, rotation, velocity: [east, , south] }) =>
    add(add(position, rotate(rotation, shape?.center ?? [0, 0, 0])), [east, 0, south], seconds),
  );
  return ballAround(middles, shape?.radius);
}

/** Of a lake or a river, or of the point or the hole of one that is selected. An ocean has no bounds. */
function waterBall(
  { scene }: Workspace,
  { type, level, outline, path }: ResolvedWater,
  selection: string,
): Ball | undefined {
  const afloat = (corners: number[][]) => corners.map(([x = 0, z = 0]): Vector => [x, level, z]);
  const [, point] = /\/path\/(\d+)$/.exec(selection) ?? [];
  const [hole] = /^.*\/holes\/\d+/.exec(selection) ?? [];
  if (hole) return ballAround(afloat(valueAt(scene, hole) as number[][]));
  if (type === 'lake') return ballAround(afloat(outline));
  if (type !== 'river') return undefined;
  const points = point ? path.slice(Number(point), Number(point) + 1) : path;
  const widest = points.reduce((max, { width }) => Math.max(max, width), 0);
  return ballAround(
    points.map(({ position }) => position),
    widest,
  );
}

/** From the side that the camera is on now. */
function framing(ocean: Ocean, { center, radius }: Ball): Camera {
  const camera = ocean.getCamera();
  const { yaw, pitch } = bearing(camera);
  const halfView = Math.tan((camera.fov * Math.PI) / 360) * Math.min(1, canvas.clientWidth / canvas.clientHeight || 1);
  const distance = (MARGIN * Math.max(radius, MIN_RADIUS_M)) / halfView;
  return placed({ ...camera, target: center }, { yaw, pitch: clamp(pitch, PITCH.min, PITCH.max), distance });
}

/** False if the user or the scene took the camera on the way. */
async function fly(ocean: Ocean, to: Camera): Promise<boolean> {
  const [from, startMs] = [ocean.getCamera(), performance.now()];
  for (let share = 0; share < 1; ) {
    const left = JSON.stringify(ocean.getCamera());
    await new Promise(requestAnimationFrame);
    if (share > 0 && JSON.stringify(ocean.getCamera()) !== left) return false;
    share = reducedMotion().matches ? 1 : Math.min(1, (performance.now() - startMs) / FLIGHT_MS);
    const between = (key: 'position' | 'target') =>
      add(from[key], add(to[key], from[key], -1), share ** 2 * (3 - 2 * share));
    ocean.moveCamera({ ...to, position: between('position'), target: between('target') });
  }
  return true;
}

export async function flyToSelection(workspace: Workspace): Promise<void> {
  const { ocean, scene, selection } = workspace;
  const thing = thingAt(selection);
  const water = thing?.list === 'water' && ocean.resolved.water[thing.index];
  const ball = water
    ? waterBall(workspace, water, selection ?? '')
    : thing && (await objectBall(workspace, thing.index));
  if (!ball) return notice.info('Select an object, a lake or a river to go to.');
  await ocean.follow(null);
  const view = framing(ocean, ball);
  if (!(await fly(ocean, overLand(ocean, view, 0))) || !scene.terrain) return;
  // The heights of a graph's land are known only near the camera.
  const arrived = JSON.stringify(ocean.getCamera());
  await surveyed(() => ocean.engine);
  if (JSON.stringify(ocean.getCamera()) === arrived) ocean.moveCamera(overLand(ocean, view, 0));
}
