// An object's pontoons, as wire spheres that go where it goes.
import { PONTOON_DEFAULTS } from '../../../generated/defaults.ts';
import type { Pontoon } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add, rotate } from '../../../ocean/vectors.ts';
import { notice } from '../../../pages/notice.ts';
import { arrowHandles, type Movable, slide } from '../handles/gizmo.ts';
import { arc, circle, lineThrough, SQUARE } from '../handles/marks.ts';
import { type Axes, along, roundTo, rulerAt, WORLD } from '../handles/tracks.ts';
import type { Handle, Motion } from '../handles/types.ts';
import type { Body } from './body.ts';

const RADIUS_M = { min: 0.01, max: 500 };
/** Up and to the left, where no arrow points. */
const RIM = { x: -Math.SQRT1_2, y: -Math.SQRT1_2 };
const MIN_RIM_PIXELS = 30;

function handlesOf(view: Projection, pointer: string, pontoon: Pontoon, thing: Movable, isSelected: boolean): Handle[] {
  const { name, origin, axes = WORLD } = thing;
  const { radius = PONTOON_DEFAULTS.radius, socket } = pontoon;
  const at = view.project(origin);
  if (at.depth <= 1.05 * radius) return [];
  const ruler = rulerAt(view, origin);
  const pixels = radius / Math.sqrt(at.depth ** 2 - radius ** 2) / view.perPixel;
  const [u, v, w] = axes;
  const hoops = [arc(origin, u, v, radius), arc(origin, v, w, radius), arc(origin, w, u, radius)];
  const settle = async () => {
    if (socket) notice.info(`The ${name} no longer follows the socket "${socket}". Undo binds it again.`);
    return {};
  };
  const sphere: Handle = {
    key: pointer,
    label: `P${name.slice(1)}${socket ? `, on socket ${socket}` : ''}`,
    look: socket ? 'sphere bound' : 'sphere',
    at,
    knob: circle(3.5),
    wire: circle(pixels) + hoops.map((hoop) => lineThrough(view, hoop, at)).join(''),
    area: circle(pixels),
    selects: pointer,
    begin: slide(view, thing),
    settle,
  };
  if (!isSelected) return [sphere];

  const reach = Math.max(pixels, MIN_RIM_PIXELS);
  const outward = add(add([0, 0, 0], view.right, RIM.x), view.down, RIM.y);
  const resize = (motion: Motion) => {
    const wanted = ruler.round(radius + along(view, origin, outward, motion), motion);
    const size = Math.min(RADIUS_M.max, Math.max(RADIUS_M.min, wanted));
    return { edits: { [`${pointer}/radius`]: size }, readout: `Radius ${size} m` };
  };
  const rim = { x: at.x + RIM.x * reach, y: at.y + RIM.y * reach };
  return [
    sphere,
    ...arrowHandles(view, thing).map((handle) => ({ ...handle, settle })),
    { key: 'radius', label: `Radius of ${name}`, look: 'size', at: rim, knob: SQUARE, begin: () => resize },
  ];
}

export function pontoonHandles(view: Projection, owner: string, pontoons: Pontoon[], body: Body, selection: string) {
  const now = body.placement;
  if (!now) return [];
  const axes = WORLD.map((axis) => rotate(now.rotation, axis)) as Axes;
  const handles = pontoons.flatMap((pontoon, index) => {
    const pointer = `${owner}/pontoons/${index}`;
    const socket = pontoon.socket && Object.hasOwn(body.sockets, pontoon.socket) && body.sockets[pontoon.socket];
    const values = socket
      ? (socket.map((at) => roundTo(at, 0.001)) as Vector)
      : (pontoon.position ?? PONTOON_DEFAULTS.position);
    const thing: Movable = {
      name: `pontoon ${pontoon.id || index + 1}`,
      origin: add(now.position, rotate(now.rotation, values)),
      values,
      axes,
      place: (position) => ({ [`${pointer}/position`]: position, [`${pointer}/socket`]: undefined }),
    };
    return handlesOf(view, pointer, pontoon, thing, selection === pointer);
  });
  // No sphere may cover the handles of the selected one.
  handles.sort((a, b) => Number(!a.selects) - Number(!b.selects));
  return handles.map((handle): Handle => ({ ...handle, holdsTime: true }));
}
