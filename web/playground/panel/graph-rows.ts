// A graph in the panel: its parameters as controls, and a button for the rest.
import { GRAPH_PARAMETER_DEFAULTS } from '../../generated/defaults.ts';
import type { GraphParameter } from '../../generated/scene.d.ts';
import { openGraphEditor } from '../graph/open.ts';
import { button, make } from '../shell/dom.ts';
import { toLabel } from '../words.ts';
import type { Field, Schema } from './field.ts';
import { booleanRow, mark, numberRow } from './rows.ts';
import { vectorRow } from './vector-rows.ts';

/** From zero to a round number well past the value, for a parameter that names no `slider`. */
function sliderAround(value: number): number[] {
  const least = 2 * Math.abs(value) || 1;
  const decade = 10 ** Math.ceil(Math.log10(least));
  const reach = [decade / 5, decade / 2].find((end) => end >= least) ?? decade;
  return [value < 0 ? -reach : 0, reach];
}

function parameterRow(parameter: Field): HTMLElement[] {
  const { name = '', type = GRAPH_PARAMETER_DEFAULTS.type, value = 0, slider } = parameter.value as GraphParameter;
  const about = { title: toLabel(name), description: `The graph's parameter "${name}".`, isRequired: true };
  const field = (schema: Schema) => parameter.child('value').as({ ...about, ...schema });
  const width = Number(/^vec(\d)$/.exec(type)?.[1]);
  if (type.endsWith('[]')) return [];
  if (type === 'bool') return [booleanRow(field({ default: false }))];
  if (width && typeof value !== 'number') return [vectorRow(field({ minItems: width }))];
  const [from = 0, to = 0] = slider ?? [];
  const range = from < to ? [from, to] : sliderAround(Number(value));
  return [numberRow(field({ type: type === 'i32' ? 'integer' : 'number', default: 0, 'x-slider': range }))];
}

export function graphRows(graph: Field): HTMLElement[] {
  const { editor, parent } = graph;
  const list = graph.child('parameters');
  const outline = ({ name, type, slider }: GraphParameter) => [name, type, slider];
  editor.dependsOn(() => JSON.stringify((list.list as GraphParameter[]).map(outline)));
  const label = parent?.key === 'terrain' ? 'Edit the terrain…' : 'Edit the graph…';
  const open = button(label, () => openGraphEditor(editor.workspace.ocean, parent?.pointer));
  return [...list.items.flatMap(parameterRow), mark(make('div', { className: 'buttons' }, open), graph)];
}
