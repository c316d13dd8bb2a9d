// A graph in the panel: its parameters as controls, and a button for the rest.
import type { GraphParameter } from '../../generated/scene.d.ts';
import { toLabel } from '../words.ts';
import { addBoolean, addNumber, addVector, type Row } from './rows.ts';

/** From zero to a round number well past the value, for a parameter that names no `slider`. */
function sliderAround(value: number): number[] {
  const least = 2 * Math.abs(value) || 1;
  const decade = 10 ** Math.ceil(Math.log10(least));
  const reach = [decade / 5, decade / 2].find((end) => end >= least) ?? decade;
  return [value < 0 ? -reach : 0, reach];
}

export function addGraph({ folder, editor, field, label = 'Edit graph…' }: Row): void {
  const list = field.child('parameters');
  const parameters = () => list.list as GraphParameter[];
  editor.dependsOn(() => JSON.stringify(parameters().map(({ name, type, slider }) => [name, type, slider])));

  for (const [index, { name = '', type = 'f32', value = 0, slider }] of parameters().entries()) {
    const description = `The graph's parameter "${name}".`;
    const place = list.child(index).child('value');
    const row = (schema: object) => ({
      folder,
      editor,
      label: toLabel(name),
      field: place.as({ description, ...schema }),
      resettable: false,
    });
    const width = Number(/^vec(\d)$/.exec(type)?.[1]);
    if (type === 'bool') addBoolean(row({ default: false }));
    else if (width && typeof value !== 'number') addVector(row({ minItems: width }), new Array(width).fill(0));
    else if (!type.endsWith('[]')) {
      const [from = 0, to = 0] = slider ?? [];
      const range = from < to ? slider : sliderAround(Number(value));
      addNumber(row({ type: type === 'i32' ? 'integer' : 'number', default: 0, 'x-slider': range }));
    }
  }
  const button = folder.addButton({ title: label });
  button.element.dataset.pointer = field.pointer;
  button.on('click', () => editor.editGraph(field.pointer.slice(0, -'/graph'.length)));
}
