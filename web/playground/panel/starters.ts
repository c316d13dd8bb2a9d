// First values for things that the schema's defaults alone would leave invalid or invisible.
import type { Vector } from '../../index.ts';
import { dropRadius } from '../../ocean/tap.ts';
import { presentView } from '../viewport/view.ts';
import type { Field } from './field.ts';

const STARTER_RADIUS_M = 30;

/** The point that the user is looking at, where new things go. */
export const focusOf = (field: Field): Vector => field.editor.workspace.ocean.getCamera().target;

function ring([x, , z]: Vector, radius: number, corners: number): number[][] {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)].map(Math.round);
  });
}

export function areaAround([x, , z]: Vector): number[] {
  return [x - STARTER_RADIUS_M, z - STARTER_RADIUS_M, x + STARTER_RADIUS_M, z + STARTER_RADIUS_M].map(Math.round);
}

export const lakeOutline = (water: Field) => ring(focusOf(water), STARTER_RADIUS_M, 12);

/** A gentle bend that runs east, down to the body's level. */
export function riverPath(water: Field): object[] {
  const [x = 0, , z = 0] = focusOf(water).map(Math.round);
  const level = Number(water.child('level').value);
  return [-8, 6, -6, 8].map((aside, index) => ({
    position: [x + STARTER_RADIUS_M * (index - 1.5), level + (3 - index) / 4, z + aside],
  }));
}

/** Where the object that a field belongs to lies. */
function homeOf(field: Field): Vector {
  const owner = field.parent?.schema.items ? field.parent.parent : field.parent;
  return (owner?.child('position').value as Vector | undefined) ?? focusOf(field);
}

const nextTime = (keys: unknown[]) => (keys.length > 0 ? ((keys.at(-1) as { time?: number }).time ?? 0) + 5 : 0);

/** A new value for a field, or for the next item of a list. */
export function starter(field: Field): unknown {
  const [x, y, z] = focusOf(field);
  const before = field.parent?.list ?? [];
  switch (field.schema.name ?? field.parent?.key) {
    case 'Mooring':
      return { anchor: homeOf(field).map((value, axis) => Math.round(axis === 1 ? value - 5 : value)) };
    case 'Scatter':
      return { area: areaAround(homeOf(field)) };
    case 'SeaField':
      return { height: 1, period: 11, spread: 10 };
    case 'ProfilePoints':
      return { points: [0, 0.25, 1, 0.1, 0].map((height, index) => [[0, 0.45, 0.7, 0.8, 1][index], height]) };
    case 'Part':
      return { position: [0, before.length, 0] };
    case 'Gauge':
      return { position: [x, z].map(Math.round) };
    case 'Disturbance': {
      const { ocean } = field.editor.workspace;
      const radius = dropRadius(ocean.getCamera(), [x, y, z]);
      // A moment ahead, so that it is seen to happen.
      return {
        type: 'drop',
        position: [x, z].map(Math.round),
        radius,
        height: radius / 2,
        time: Math.ceil(ocean.time + 0.5),
      };
    }
    case 'NumberTrack': {
      const isFree = (target: string) => before.every((track) => (track as { target?: string }).target !== target);
      return {
        target: ['/sky/sunElevation', '/sky/sunAzimuth', '/sky/clouds', '/sky/haze', '/render/exposure'].find(isFree),
      };
    }
    case 'NumberKey':
      return { ...(before.at(-1) as object), time: nextTime(before) };
    case 'CameraKey':
      return { ...presentView(field.editor.workspace.ocean), time: nextTime(before) };
    case 'RiverPoint': {
      const [last = [x, y, z], earlier = [x - 20, y, z]] = [-1, -2].map(
        (index) => (before.at(index) as { position?: number[] } | undefined)?.position,
      );
      const position = last.map((value, axis) => Number((2 * value - (earlier[axis] ?? 0)).toFixed(2)));
      return { ...(before.at(-1) as object), position };
    }
    case 'course':
      return [x, z].map(Math.round);
    case 'holes':
      return ring([x, y, z], STARTER_RADIUS_M / 4, 4);
    default:
      return {};
  }
}
