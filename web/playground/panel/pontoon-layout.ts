// Where so many pontoons go, and how large they are, for an object to float on them upright and level.
import type { Pontoon } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { clamp, toThousandths } from '../../ocean/vectors.ts';
import { freeName } from './names.ts';

export interface Load {
  /** Of the water that weighs as much as the object. */
  volume: number;
  /** Both in the object's frame. */
  center: Vector;
  bounds: [least: Vector, greatest: Vector];
}

type Placed = { id: string; position: Vector; radius: number };
type Side = -1 | 0 | 1;

/** Across and along the hull: at an end of its bounds, or at 0 in line with its centre of mass. */
const PLACES = {
  'port bow': [-1, -1],
  'starboard stern': [1, 1],
  'starboard bow': [1, -1],
  'port stern': [-1, 1],
  port: [-1, 0],
  starboard: [1, 0],
  bow: [0, -1],
  stern: [0, 1],
  middle: [0, 0],
} satisfies Record<string, [Side, Side]>;
type Name = keyof typeof PLACES;

const CORNERS: Name[] = ['port bow', 'starboard stern', 'starboard bow', 'port stern'];
const LAYOUTS: Name[][] = [
  [],
  ['middle'],
  ['port', 'starboard'],
  ['bow', 'starboard stern', 'port stern'],
  CORNERS,
  [...CORNERS, 'middle'],
  [...CORNERS, 'port', 'starboard'],
  [...CORNERS, 'port', 'starboard', 'middle'],
  [...CORNERS, 'port', 'starboard', 'bow', 'stern'],
  [...CORNERS, 'port', 'starboard', 'bow', 'stern', 'middle'],
];
/** The metacentre is kept this share of the object's beam or height, the greater, over its centre of mass. */
const STIFFNESS = 0.15;
const RADIUS_M = { min: 0.0025, max: 500 };

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const halfSunkRadius = (volume: number) => Math.cbrt((3 * volume) / (2 * Math.PI));

/** The ball that displaces `volume` with its centre `rise` above the water. */
function radiusFor(volume: number, rise: number): number {
  // A cap of depth h holds π h² (2 h + 3 rise) / 3, which is solved from above by Newton's method.
  let depth = halfSunkRadius(volume);
  for (let round = 0; round < 30; round++) {
    depth -= (depth ** 2 * (2 * depth + 3 * rise) - (3 * volume) / Math.PI) / (6 * depth * (depth + rise));
  }
  return clamp(depth + rise, RADIUS_M.min, RADIUS_M.max);
}

/** Empty if there are more than have places. */
export function layOut({ volume, center, bounds: [least, greatest] }: Load, count: number): Placed[] {
  const names = LAYOUTS[count] ?? [];
  const place = (axis: 0 | 2, side: Side) => [least, center, greatest][side + 1]?.[axis] ?? 0;
  /** By the lever rule, the end that is nearer to the weight carries more of it. */
  function lever(axis: 0 | 2, side: Side): number {
    const along = clamp((center[axis] - least[axis]) / (greatest[axis] - least[axis]), 0.02, 0.98);
    return 0.5 + side * (along - 0.5);
  }
  const spots = names.map((id) => {
    const [across, along] = PLACES[id];
    const standsForTwo = count === 3 && id === 'bow';
    return {
      id,
      x: place(0, across),
      z: place(2, along),
      share: lever(0, across) * lever(2, along) * (standsForTwo ? 2 : 1),
    };
  });
  const whole = sum(spots.map(({ share }) => share));
  const balls = spots.map((spot) => ({ ...spot, holds: (volume * spot.share) / whole }));

  // A ball's buoyancy acts through its centre. So with no spread on some axis, the centres must lie over the weight.
  const spread = (axis: 'x' | 'z', middle: number) =>
    sum(balls.map((ball) => Math.PI * (halfSunkRadius(ball.holds) * (ball[axis] - middle)) ** 2)) / volume;
  const margin = STIFFNESS * Math.max(greatest[0] - least[0], greatest[1] - least[1]);
  const waterline = Math.min(least[1] + halfSunkRadius(volume / 4), (least[1] + greatest[1]) / 2);
  const y = Math.max(waterline, center[1] + margin - Math.min(spread('x', center[0]), spread('z', center[2])));
  return balls.map(({ id, x, z, holds }) => ({
    id,
    position: [x, y, z].map(toThousandths) as Vector,
    radius: Number(radiusFor(holds, y - waterline).toPrecision(3)),
  }));
}

/** Whether these are as `layOut` left them, but for a change of weight since. */
function isLaidOut(load: Load, pontoons: Pontoon[]): boolean {
  const ours = layOut(load, pontoons.length);
  const growth = ({ radius = 0 }: Pontoon, index: number) => radius / (ours[index]?.radius ?? 1);
  const [first = {}] = pontoons;
  return pontoons.every((pontoon, index) => {
    const [[x, y, z] = [], [ourX, , ourZ] = []] = [pontoon.position, ours[index]?.position];
    const isInPlace = pontoon.id === ours[index]?.id && !pontoon.socket && x === ourX && z === ourZ;
    return isInPlace && y === first.position?.[1] && Math.abs(growth(pontoon, index) / growth(first, 0) - 1) < 0.05;
  });
}

/** Pontoons that the user has not touched are all laid out afresh. Others stay, and the new one takes a free place. */
export function withAnother(load: Load, pontoons: Pontoon[]): Pontoon[] {
  const count = pontoons.length + 1;
  if (count < LAYOUTS.length && isLaidOut(load, pontoons)) return layOut(load, count);
  const isFree = ({ id, position: [x, , z] }: Placed) =>
    pontoons.every((other) => other.id !== id && (other.position?.[0] !== x || other.position[2] !== z));
  const [middle] = layOut(load, 5).slice(-1);
  const spot = [...layOut(load, Math.min(count, 4)), ...layOut(load, 9)].find(isFree) ?? middle;
  return [...pontoons, { ...spot, id: freeName(pontoons, spot?.id ?? 'middle') }];
}
