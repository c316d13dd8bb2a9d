// What the engine makes of a vector that is unset, so that typing one of its numbers leaves the others as they were.
import { describeWaters } from '../../gauges/engine.ts';
import { toThousandths } from '../../ocean/vectors.ts';
import { thingAt } from '../workspace.ts';
import type { Field } from './field.ts';
import { describeObject } from './pontoons.ts';
import { areaAround, focusOf } from './starters.ts';
import { weigh } from './weight.ts';

/** `owner` is the group that the vector lies in, and `index` that of its object or water body. */
type Rule = (owner: Field, index: number) => number[] | undefined;

const foamThreshold: Rule = ({ editor }, index) => editor.workspace.ocean.engine.describeCrests(index)?.foamThreshold;

const RULES: Record<string, Rule> = {
  'Object.centerOfMass': ({ editor: { workspace } }, index) => weigh(workspace, index, { ballast: [] })?.center,
  'Motor.position': ({ editor: { workspace }, pointer }) => {
    const { bounds, sockets } = describeObject(workspace, pointer) ?? {};
    return sockets?.propeller ?? (bounds && [(bounds[0][0] + bounds[1][0]) / 2, bounds[0][1], bounds[1][2]]);
  },
  'SpectralWaves.foamThreshold': foamThreshold,
  'FftWaves.foamThreshold': foamThreshold,
  'CustomWaves.foamThreshold': foamThreshold,
  'Zone.area': (zone) => {
    const { ocean, scene } = zone.editor.workspace;
    const isInside = (name?: string) => (name ? name === zone.child('id').value : zone.key === '0');
    return describeWaters(ocean).find((_, index) => isInside(scene.water?.[index]?.zone ?? undefined))?.zone;
  },
};

export function unsetVector(field: Field): number[] {
  const { schema, parent, pointer, key } = field;
  if (Array.isArray(schema.default)) return schema.default;
  const resolved = field.editor.workspace.ocean.resolved.at(pointer) as number[] | undefined;
  const chosen = resolved ?? (parent && RULES[schema.parameter ?? '']?.(parent, thingAt(pointer)?.index ?? 0));
  if (chosen) return chosen.map(toThousandths);
  return key === 'area' ? areaAround(focusOf(field)) : new Array(schema.minItems).fill(0);
}
