// What the engine makes of a vector that is unset, so that typing one of its numbers leaves the others as they were.
import { describeWaters } from '../../gauges/engine.ts';
import type { RiverPoint } from '../../generated/scene.d.ts';
import { toThousandths } from '../../ocean/vectors.ts';
import { idsOf } from '../viewport/ids.ts';
import { thingAt } from '../workspace.ts';
import type { Field } from './field.ts';
import { OPTICS } from './optics.ts';
import { describeObject } from './pontoons.ts';
import { areaAround, focusOf } from './starters.ts';
import { weigh } from './weight.ts';

/** `owner` is the group that the vector lies in, and `index` that of its object or water body. */
type Rule = (owner: Field, index: number) => number[] | undefined;

/** A river's flow covers its path, and this many of its widths more. */
const FLOW_MARGIN = 1.5;

function opticsOf(look: Field) {
  const named = look.child('water').value ?? (look.parent?.child('type').value === 'ocean' ? 'ocean' : 'lake');
  return OPTICS[named as keyof typeof OPTICS];
}

const foamThreshold: Rule = ({ editor: { workspace } }, index) => {
  const id = idsOf(workspace.scene, 'water')[index] ?? '';
  return JSON.parse(workspace.ocean.engine.describeCrests(id) ?? '{}').foamThreshold;
};

const RULES: Record<string, Rule> = {
  'Object.centerOfMass': ({ editor: { workspace } }, index) => weigh(workspace, index, { ballast: [] })?.center,
  'Motor.position': ({ editor: { workspace }, pointer }) => {
    const { bounds, sockets } = describeObject(workspace, pointer) ?? {};
    return sockets?.propeller ?? (bounds && [(bounds[0][0] + bounds[1][0]) / 2, bounds[0][1], bounds[1][2]]);
  },
  'Look.absorption': (look) => opticsOf(look)?.[0],
  'Look.scattering': (look) => opticsOf(look)?.[1],
  'SpectralWaves.foamThreshold': foamThreshold,
  'FftWaves.foamThreshold': foamThreshold,
  'CustomWaves.foamThreshold': foamThreshold,
  'Zone.area': (zone) => {
    const { ocean, scene } = zone.editor.workspace;
    const isInside = (name?: string) => (name ? name === zone.child('id').value : zone.key === '0');
    return describeWaters(ocean).find((_, index) => isInside(scene.water?.[index]?.zone ?? undefined))?.zone;
  },
  'Flow.area': (flow) => {
    const points = flow.parent?.child('path').items ?? [];
    const margin = FLOW_MARGIN * Math.max(...points.map((point) => Number(point.child('width').value)));
    const along = (axis: 0 | 2) => points.map(({ value }) => (value as RiverPoint).position?.[axis] ?? 0);
    const ends = (end: typeof Math.min, by: number) => [end(...along(0)) + by, end(...along(2)) + by];
    return [...ends(Math.min, -margin), ...ends(Math.max, margin)];
  },
};

export function unsetVector(field: Field): number[] {
  const { schema, parent, pointer, key } = field;
  if (Array.isArray(schema.default)) return schema.default;
  const chosen = parent && RULES[schema.parameter ?? '']?.(parent, thingAt(pointer)?.index ?? 0);
  if (chosen) return chosen.map(toThousandths);
  return key === 'area' ? areaAround(focusOf(field)) : new Array(schema.minItems).fill(0);
}
