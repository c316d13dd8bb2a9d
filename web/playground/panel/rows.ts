// One row of the panel for each kind of single value.
import { iconButton, make } from '../shell/dom.ts';
import { takeNumbers } from '../shell/number-entry.ts';
import { inWords, keyLabel, toLabel } from '../words.ts';
import type { Field } from './field.ts';
import { ICONS } from './icons.ts';
import { bindText, numberBox, sliderRange, stepsOf } from './number-box.ts';
import { slider } from './slider.ts';

/** Longer lists of numbers come from files, and only their size is shown. */
const MAX_TYPED_VALUES = 5000;

const VALUE_LABELS: Record<string, string> = {
  m: 'Metres',
  cm: 'Centimetres',
  mm: 'Millimetres',
  in: 'Inches',
  ft: 'Feet',
  fft: 'FFT',
  legacy: 'Set by hand',
  custom: 'Node graph',
  graph: 'Node graph',
  hzb: 'Blocks (HZB)',
  mesh: 'Mesh from a file',
  heightmap: 'Heightmap from a file',
};

export const valueLabel = (name: string): string => VALUE_LABELS[name] ?? toLabel(name);
export const labelOf = ({ schema, key }: Field): string => schema.title ?? keyLabel(key);
export const helpOf = ({ schema }: Field): string => inWords(schema.description ?? '');

/** Says which parameter an element stands for, and gives it that one's help. */
export function mark<T extends HTMLElement>(element: T, field: Field): T {
  const { parameter } = field.schema;
  Object.assign(element.dataset, parameter && { parameter }, helpOf(field) && { help: helpOf(field) });
  return element;
}

function resetButton(field: Field): HTMLElement {
  const reset = iconButton(`Reset ${labelOf(field).toLowerCase()}`, ICONS.reset, () => {
    reset.parentElement?.querySelector<HTMLElement>('input, select')?.focus();
    field.set(undefined);
  });
  reset.classList.add('reset');
  field.editor.onRefresh(() => {
    reset.disabled = !field.isSet;
  });
  return reset;
}

/** A label with its unit, the controls, and a way back to the default, or for an item of a list a way to remove it. */
export function row(field: Field, controls: HTMLElement[], kind = ''): HTMLElement {
  const { schema, parent } = field;
  const unit = schema['x-unit'] ?? schema.items?.['x-unit'];
  const caption = make('span', { className: 'caption' }, labelOf(field), ' ', make('small', {}, unit ?? ''));
  const inner = make('div', { className: 'controls' }, ...controls);
  const element = mark(make('div', { className: `field ${kind}` }, caption, inner), field);
  element.dataset.pointer = field.pointer;
  for (const control of inner.querySelectorAll('input, select, textarea')) {
    control.ariaLabel ??= labelOf(field);
    control.ariaDescription = `${unit ? `In ${unit}. ` : ''}${helpOf(field)}`;
  }
  if (parent?.schema.items) {
    element.append(iconButton(`Remove ${labelOf(field).toLowerCase()}`, ICONS.remove, () => field.set(undefined)));
  } else if (!schema.isRequired) element.append(resetButton(field));
  return element;
}

export function numberRow(field: Field): HTMLElement {
  const { editor, schema } = field;
  const [label, range, { round }] = [labelOf(field), sliderRange(schema), stepsOf(schema)];
  const read = () => field.now as number | undefined;
  const start = range?.[0] ?? 0;
  const box = numberBox(editor, { label, schema, read, write: (value) => field.set(value), start: () => start });
  if (!range) return row(field, [box]);
  const step = schema.type === 'integer' ? 1 : 'any';
  const track = slider(editor, {
    label,
    range,
    step,
    read: () => read() ?? start,
    write: (to) => field.set(round(to)),
  });
  const element = row(field, [track, box]);
  editor.onRefresh(() => element.classList.toggle('automatic', read() === undefined));
  return element;
}

export interface Choice {
  options: [value: string, label: string][];
  read(): string;
  write(value: string): void;
}

export const optionsOf = (names: string[]): Choice['options'] => names.map((name) => [name, valueLabel(name)]);

export function choiceRow(field: Field, { options, read, write }: Choice): HTMLElement {
  const select = make('select', {}, ...options.map(([value, label]) => new Option(label, value)));
  const show = () => {
    select.value = read();
  };
  select.addEventListener('change', () => {
    const chosen = select.value;
    show(); // Some choices only open a tool, and change nothing yet.
    write(chosen);
  });
  field.editor.onRefresh(show);
  return row(field, [select]);
}

/** One of some names; `unset` is the label for none of them. */
export function nameRow(field: Field, options: Choice['options'], unset?: string): HTMLElement {
  return choiceRow(field, {
    options: unset ? [['', unset], ...options] : options,
    read: () => String(field.value ?? ''),
    write: (value) => field.set(value || undefined),
  });
}

export function booleanRow(field: Field): HTMLElement {
  if (field.schema.default === undefined) {
    return choiceRow(field, {
      options: Object.entries({ '': 'Automatic', true: 'On', false: 'Off' }),
      read: () => String(field.value ?? ''),
      write: (value) => field.set(value ? value === 'true' : undefined),
    });
  }
  const box: HTMLInputElement = make('input', { type: 'checkbox', onchange: () => field.set(box.checked) });
  field.editor.onRefresh(() => {
    box.checked = Boolean(field.value);
  });
  return row(field, [box]);
}

/** Any of some names. */
export function namesRow(field: Field, names: string[]): HTMLElement {
  const boxes = names.map((name) => {
    const toggled = () => names.filter((each) => (each === name ? box.checked : field.list.includes(each)));
    const box: HTMLInputElement = make('input', {
      type: 'checkbox',
      ariaLabel: `${labelOf(field)} ${name}`,
      onchange: () => field.set(toggled().length > 0 ? toggled() : undefined),
    });
    field.editor.onRefresh(() => {
      box.checked = field.list.includes(name);
    });
    return make('label', {}, box, name);
  });
  return row(field, boxes, 'wide names');
}

export function textRow(field: Field, write = (text: string) => field.set(text || undefined)): HTMLElement {
  const box = make('input', { type: 'text', spellcheck: false });
  bindText(field.editor, box, () => String(field.value ?? ''), write);
  return row(field, [box]);
}

/** A list of numbers, as it would be pasted from a spreadsheet. */
export function dataRow(field: Field): HTMLElement {
  const { editor } = field;
  const hugeLength = () => field.list.length > MAX_TYPED_VALUES && field.list.length;
  editor.dependsOn(hugeLength);
  if (hugeLength()) {
    const count = make('span', { className: 'hint' }, `${field.list.length.toLocaleString('en')} values`);
    return row(field.as({ isRequired: true }), [count]);
  }
  const box = make('textarea', { rows: 2, spellcheck: false, placeholder: 'Numbers, with spaces between' });
  const write = (text: string) =>
    takeNumbers(text, labelOf(field), (values) => field.set(values.length > 0 ? values : undefined));
  bindText(editor, box, () => field.list.join(' '), write);
  return row(field, [box], 'wide');
}
