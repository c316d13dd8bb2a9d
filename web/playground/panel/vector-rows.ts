// Rows for a few numbers that belong together: points, areas, ranges, rotations and colours.
import { make } from '../shell/dom.ts';
import { partLabel, partNames } from '../words.ts';
import { toAttitude, toQuaternion } from './attitude.ts';
import type { Field, Schema } from './field.ts';
import { type NumberBox, numberBox, scrubWith } from './number-box.ts';
import { labelOf, row } from './rows.ts';
import { unsetVector } from './unset-vectors.ts';

const ANGLE: Schema = { 'x-slider': [0, 360], 'x-unit': '°' };
const ATTITUDE_HELP =
  'The heading is the compass bearing of its front, which is its -Z side. Pitch lifts the front, and roll dips the right.';

interface Parts {
  names: string[];
  read(): number[] | undefined;
  write(values: number[]): void;
  /** What holds while it is unset, which a part that is emptied goes back to. */
  start(): number[];
}

function partsRow(field: Field, { names, read, write, start }: Parts): HTMLElement {
  const parts = names.map((name, index) => {
    const part: NumberBox = {
      label: partLabel(labelOf(field), name),
      schema: field.schema.items ?? {},
      start: () => start()[index] ?? 0,
      read: () => read()?.[index],
      write: (value) => write((read() ?? start()).with(index, value ?? start()[index] ?? 0)),
    };
    const grip = make('span', { ariaHidden: 'true' }, name);
    scrubWith(grip, part);
    return make('div', { className: 'part' }, grip, numberBox(field.editor, part));
  });
  const isNarrow = names.join('').length <= 2;
  return row(field, parts, isNarrow ? '' : `wide parts-${names.length}`);
}

export function vectorRow(field: Field): HTMLElement {
  const { minItems = 3, items } = field.schema;
  const isGroundPoint = minItems === 2 && items?.['x-unit'] === 'm';
  return partsRow(field, {
    names: partNames(field.key, minItems, isGroundPoint),
    start: () => unsetVector(field),
    read: () => field.now as number[] | undefined,
    write: (values) => field.set(values),
  });
}

export function rotationRow(field: Field): HTMLElement {
  return partsRow(field.as({ description: ATTITUDE_HELP, items: ANGLE }), {
    names: ['Heading', 'Pitch', 'Roll'],
    start: () => [0, 0, 0],
    read: () => toAttitude((field.now ?? []) as number[]),
    write: (angles) => field.set(toQuaternion(angles)),
  });
}

// The scene's colours are linear, and the picker's are sRGB (IEC 61966-2-1).
const encoded = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const decoded = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

export function colourRow(field: Field): HTMLElement {
  const picker = make('input', { type: 'color' });
  const text = make('span', { className: 'hint' });
  picker.addEventListener('input', () => {
    const bytes = [1, 3, 5].map((at) => Number.parseInt(picker.value.slice(at, at + 2), 16));
    field.set(bytes.map((byte) => Number(decoded(byte / 255).toPrecision(3))));
  });
  const element = row(field, [picker, text]);
  field.editor.onRefresh(() => {
    const bytes = ((field.now ?? [0.2, 0.2, 0.2]) as number[]).map((part) => Math.round(255 * encoded(part)));
    picker.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    text.textContent = field.value ? picker.value : 'auto';
    element.classList.toggle('automatic', !field.value);
  });
  return element;
}
