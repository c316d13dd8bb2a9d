// Reads the `expose` attribute, and settles each slider's range.
import type { Parameter } from './parameter.ts';
import { mistake } from './part.ts';

/** Hard limits wider than this make a useless slider. */
const MAX_SLIDER_SPAN = 1000;
const MIN_STEPS = 100;

export interface Exposed {
  pointer: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
}

/** A comma in a label does not end the item, unless something like a pointer follows. */
export function splitExposed(list: string): string[] {
  const items: string[] = [];
  for (const piece of list.split(',').filter((text) => text.trim())) {
    const continuesLabel = /;\s*label\s*=[^;]*$/.test(items.at(-1) ?? '') && !piece.trim().startsWith('/');
    items.push(continuesLabel ? `${items.pop()},${piece}` : piece);
  }
  return items;
}

export function parseExposed(item: string): Exposed {
  const [pointer = '', ...options] = item.split(';').map((piece) => piece.trim());
  const refuse = (why: string) => mistake(`Cannot expose "${pointer}": ${why}`, pointer);
  const exposed: Exposed = { pointer };
  for (const option of options.filter(Boolean)) {
    const [, name, text = ''] = /^(\w+)\s*=\s*(.*)$/s.exec(option) ?? [];
    if (name === 'label') exposed.label = text;
    else if (name !== 'min' && name !== 'max' && name !== 'step') {
      throw refuse(`"${option}" is none of label=, min=, max= and step=.`);
    } else if (text && Number.isFinite(Number(text))) exposed[name] = Number(text);
    else throw refuse(`its ${name} must be a number, and is "${text}".`);
  }
  return exposed;
}

export function rangeOf(exposed: Exposed, { schema, value }: Parameter): { min: number; max: number; step: number } {
  const refuse = (why: string) => mistake(`Cannot expose "${exposed.pointer}": ${why}`, exposed.pointer);
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const now = typeof value === 'number' ? value : undefined;
  const reach = Math.max(10, Math.abs(now ?? 0));
  const around = [Math.max(minimum, (now ?? 0) - reach), Math.min(maximum, (now ?? 0) + reach)];
  const [low = 0, high = 1] =
    schema['x-slider'] ?? (maximum - minimum <= MAX_SLIDER_SPAN ? [minimum, maximum] : around);
  const { min = Math.min(low, now ?? low), max = Math.max(high, now ?? high) } = exposed;
  if (min < minimum || max > maximum) throw refuse(`it can only run from ${minimum} to ${maximum}.`);
  if (min >= max) throw refuse(`its min, ${min}, must be less than its max, ${max}.`);

  const isWhole = schema.type === 'integer';
  const round = Number(`1e${Math.floor(Math.log10((max - min) / MIN_STEPS))}`);
  const { step = isWhole ? Math.max(1, round) : round } = exposed;
  if (step <= 0 || (isWhole && !Number.isInteger(step))) {
    throw refuse(`its step must be ${isWhole ? 'a whole number ' : ''}over 0.`);
  }
  // A slider counts its steps from its start, so a round start gives round values.
  const start = Number((Math.ceil(min / step - 1e-9) * step).toPrecision(12));
  return { min: exposed.min ?? start, max, step };
}
