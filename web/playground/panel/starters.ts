// First values for things that the schema's defaults alone would leave invalid or invisible.
import type { Vector } from '../../index.ts';
import type { Field } from './field.ts';

const STARTER_RADIUS_M = 30;

/** Objects whose absence means that there is none, not that the defaults apply. */
export const NONE_WHEN_ABSENT = ['Terrain', 'Scatter', 'Mooring', 'Flow'];

export function lakeOutline([x, , z]: Vector): number[][] {
  return Array.from({ length: 12 }, (_, index) => {
    const angle = (index * Math.PI) / 6;
    return [x + STARTER_RADIUS_M * Math.cos(angle), z + STARTER_RADIUS_M * Math.sin(angle)].map(Math.round);
  });
}

function areaAround([x, , z]: Vector): number[] {
  return [x - STARTER_RADIUS_M, z - STARTER_RADIUS_M, x + STARTER_RADIUS_M, z + STARTER_RADIUS_M].map(Math.round);
}

/** A new value for a field or a list's item, placed around `focus`. */
export function starterObject(field: Field, focus: Vector): object {
  switch (field.schema.name) {
    case 'Water':
      return field.key === '0' ? { type: 'ocean' } : { type: 'lake', level: 2, outline: lakeOutline(focus) };
    case 'Object':
      return { position: [focus[0], focus[1] + 3, focus[2]].map(Math.round) };
    case 'Mooring':
      return { anchor: [focus[0], focus[1] - 5, focus[2]].map(Math.round) };
    case 'Scatter':
      return { area: areaAround(focus) };
    case 'SeaField':
      return { height: 1, period: 11, spread: 10 };
    case 'ProfilePoints':
      return { points: [0, 0.25, 1, 0.1, 0].map((y, index) => [[0, 0.45, 0.7, 0.8, 1][index], y]) };
    default:
      return {};
  }
}

/** What an unset vector shows and starts from. */
export function starterVector(field: Field, focus: Vector): number[] {
  const known: Record<string, number[]> = {
    area: areaAround(focus),
    foamThreshold: [0.3, 0.7],
    absorption: [0.35, 0.06, 0.02],
    scattering: [0.02, 0.02, 0.02],
  };
  return known[field.key] ?? new Array(field.schema.minItems).fill(0);
}
