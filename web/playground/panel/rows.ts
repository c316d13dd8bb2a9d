// One row of the panel for each kind of single value.
import type { BindingParams, BladeApi, FolderApi, SliderInputBindingApi } from 'tweakpane';
import { toLabel } from '../words.ts';
import type { Editor } from './editor.ts';
import type { Field, Schema } from './field.ts';

/** Hard limits wider than this make a useless slider. */
const MAX_SLIDER_SPAN = 1000;
const MAX_EDITABLE_JSON = 2000;
const AXES = ['x', 'y', 'z', 'w'];

export interface Row {
  folder: FolderApi;
  editor: Editor;
  field: Field;
  label?: string | undefined;
  /** False where the field has no default worth going back to. */
  resettable?: boolean;
}

/** Adds what Tweakpane lacks: the unit, the help, a name for screen readers, and a way back to the default. */
function annotate({ element }: BladeApi, { editor, field }: Row, label: string, resettable: boolean): void {
  const { schema } = field;
  element.dataset.pointer = field.pointer;
  element.dataset.help = schema.description?.replaceAll('`', '') ?? '';
  const controls = element.querySelectorAll('input, select, [tabindex]');
  for (const [index, control] of [...controls].entries()) {
    control.ariaLabel = schema.minItems ? `${label} ${index + 1}` : label;
  }
  const caption = element.firstElementChild as HTMLElement;
  const unit = schema['x-unit'] ?? schema.items?.['x-unit'];
  if (unit) caption.append(' ', Object.assign(document.createElement('small'), { textContent: unit }));
  if (!resettable) return;

  const reset = Object.assign(document.createElement('button'), { type: 'button', className: 'reset' });
  reset.title = reset.ariaLabel = `Reset ${label.toLowerCase()}`;
  reset.textContent = '↺';
  reset.addEventListener('click', () => editor.set(field, undefined));
  element.append(reset);
  editor.onRefresh(() => {
    reset.disabled = !field.isSet;
  });
}

interface Binding<T> {
  params?: BindingParams;
  read(): T;
  write(value: T): void;
  resettable?: boolean;
}

function bind<T>(row: Row, { params, read, write, resettable = row.resettable ?? true }: Binding<T>) {
  const label = row.label ?? toLabel(row.field.key);
  const model = { value: read() };
  const api = row.folder.addBinding(model, 'value', { ...params, label });
  api.on('change', ({ value }) => write(value));
  row.editor.onRefresh(() => {
    model.value = read();
    api.refresh();
  });
  annotate(api, row, label, resettable);
  return api;
}

const format = (value: number) => String(Number(value.toPrecision(7)));

function sliderRange({ minimum = -Infinity, maximum = Infinity, 'x-slider': slider }: Schema) {
  const [min = minimum, max = maximum] = slider ?? [];
  return slider || max - min <= MAX_SLIDER_SPAN ? { min, max } : undefined;
}

/** A drag moves in round steps, a few hundred to the range, which also keeps links short. */
function numberStyle(schema: Schema) {
  const range = sliderRange(schema);
  const digits = schema.type === 'integer' ? 0 : range ? Math.ceil(Math.log10(100 / (range.max - range.min))) : 1;
  const step = 10 ** -digits;
  return {
    round: (value: number) => Number((Math.round(value / step) * step).toFixed(Math.max(0, digits))),
    params: { keyScale: step, pointerScale: step, format },
  };
}

/**
 * Takes typed numbers past Tweakpane, which would clamp them to the slider. They reach the scene exactly, and the
 * engine's real limits decide.
 */
function onTyped({ element }: BladeApi, accept: (value: number, index: number) => void): void {
  const intercept = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const value = Number(input.value.replace(',', '.'));
    if (!input.value.trim() || !Number.isFinite(value)) return;
    event.stopPropagation();
    accept(value, [...element.querySelectorAll('input')].indexOf(input));
  };
  element.addEventListener('change', intercept, { capture: true });
}

/** Tweakpane always shows a number. While the engine is choosing one, the boxes are empty and say so. */
function showAutomatic({ element }: BladeApi, editor: Editor, read: () => number[] | undefined): void {
  editor.onRefresh(() => {
    const values = read();
    element.classList.toggle('automatic', !values);
    for (const [index, input] of [...element.querySelectorAll('input')].entries()) {
      input.placeholder = 'auto';
      input.value = values ? format(values[index] ?? 0) : '';
    }
  });
}

/** `implied` is what the engine uses while the field is unset, where the schema cannot say. */
export function addNumber(row: Row, implied?: number): void {
  const { editor, field } = row;
  const range = sliderRange(field.schema);
  const { round, params } = numberStyle(field.schema);
  const read = () => (field.value as number | undefined) ?? implied ?? range?.min ?? 0;
  let slider: SliderInputBindingApi | undefined;
  editor.onRefresh(() => {
    if (slider && range) Object.assign(slider, widened(range, read()));
  });
  const api = bind(row, {
    params: { ...params, ...(range && widened(range, read())) },
    read,
    write: (value) => editor.set(field, round(value)),
  });
  slider = api as SliderInputBindingApi;
  showAutomatic(api, editor, () => ((field.value ?? implied) === undefined ? undefined : [read()]));
  onTyped(api, (value) => editor.set(field, value));
}

function widened({ min, max }: { min: number; max: number }, value: number) {
  return { min: Math.min(min, value), max: Math.max(max, value) };
}

export function addVector(row: Row, starter: number[]): void {
  const { editor, field } = row;
  const { items = {} } = field.schema;
  const { round, params } = numberStyle(items);
  const current = () => (field.value as number[] | undefined) ?? starter;
  const api = bind(row, {
    params,
    read: () => Object.fromEntries(current().map((value, index) => [AXES[index], value])) as Record<string, number>,
    write(point) {
      const dragged = current().map((before, index) => {
        const value = point[AXES[index] as string] as number;
        if (value === before) return before;
        return Math.min(items.maximum ?? Infinity, Math.max(items.minimum ?? -Infinity, round(value)));
      });
      editor.set(field, dragged);
    },
  });
  showAutomatic(api, editor, () => field.value as number[] | undefined);
  onTyped(api, (value, index) => editor.set(field, current().with(index, value)));
}

export interface Choice {
  /** Label to value. */
  options: Record<string, string>;
  read(): string;
  write(value: string): void;
  resettable?: boolean;
}

export function addChoice(row: Row, { options, resettable = false, ...binding }: Choice): void {
  bind(row, { ...binding, resettable, params: { options } });
}

const UNIT_LABELS: Record<string, string> = {
  m: 'Metres',
  cm: 'Centimetres',
  mm: 'Millimetres',
  in: 'Inches',
  ft: 'Feet',
};

export const optionsOf = (names: string[]) =>
  Object.fromEntries(names.map((name) => [UNIT_LABELS[name] ?? toLabel(name), name]));

export function addEnum(row: Row, write = (value: string | undefined) => row.editor.set(row.field, value)): void {
  const { schema } = row.field;
  addChoice(row, {
    options: { ...(schema.default === undefined && { Automatic: '' }), ...optionsOf(schema.enum ?? []) },
    read: () => (row.field.value as string | undefined) ?? '',
    write: (value) => write(value || undefined),
  });
}

export function addBoolean(row: Row): void {
  const { editor, field } = row;
  if (field.schema.default !== undefined) {
    bind(row, { read: () => field.value as boolean, write: (value) => editor.set(field, value) });
    return;
  }
  addChoice(row, {
    options: { Automatic: '', On: 'true', Off: 'false' },
    read: () => String(field.value ?? ''),
    write: (value) => editor.set(field, value ? value === 'true' : undefined),
  });
}

export function addText(row: Row): void {
  const { editor, field } = row;
  bind(row, {
    params: { view: 'text' }, // Or "#fff" would become a colour picker.
    read: () => (field.value as string | undefined) ?? '',
    write: (value) => editor.set(field, value || undefined),
  });
}

/** Lists of points are edited as JSON while they are short. Anything longer is data, and only its size is shown. */
export function addData(row: Row): void {
  const { editor, field } = row;
  const json = () => JSON.stringify(field.list);
  const isEditable = () => field.schema.items?.type === 'array' && json().length <= MAX_EDITABLE_JSON;
  editor.dependsOn(isEditable);
  if (isEditable()) {
    bind(row, { params: { view: 'text' }, read: json, write: (text) => editor.set(field, parseOrKeep(text)) });
  } else {
    const read = () => `${field.list.length.toLocaleString('en')} values`;
    bind(row, { params: { readonly: true, interval: 0 }, read, write() {}, resettable: false });
  }
}

/** Text that is not JSON goes to the engine as it is, and its refusal says what was expected. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
