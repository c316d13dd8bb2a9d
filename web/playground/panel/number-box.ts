// A box for a number. What is typed reaches the scene exactly, and the engine's real limits decide.
import { showIn } from '../shell/focus.ts';
import { numberIn, numberInput, stepByKeys, takeNumber } from '../shell/number-entry.ts';
import type { Editor } from './editor.ts';
import type { Schema } from './field.ts';

/** Hard limits wider than this make a useless slider. */
const MAX_SLIDER_SPAN = 1000;

export function sliderRange({ minimum = -Infinity, maximum = Infinity, 'x-slider': slider }: Schema) {
  const [min = minimum, max = maximum] = slider ?? [];
  return slider || max - min <= MAX_SLIDER_SPAN ? ([min, max] as [number, number]) : undefined;
}

/** A drag moves in round steps, a few hundred to the range, which also keeps links short. */
export function stepsOf(schema: Schema) {
  const range = sliderRange(schema);
  const digits = schema.type === 'integer' ? 0 : range ? Math.ceil(Math.log10(100 / (range[1] - range[0]))) : 1;
  const step = 10 ** -digits;
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const round = (value: number) =>
    Math.max(minimum, Math.min(maximum, Number((Math.round(value / step) * step).toFixed(Math.max(0, digits)))));
  return { step, round };
}

/** Shows `read` in a box for text, and leaves alone what is being typed there. */
export function bindText(
  editor: Editor,
  box: HTMLInputElement | HTMLTextAreaElement,
  read: () => string,
  write: (text: string) => void,
): void {
  box.addEventListener('change', () => write(box.value));
  editor.onRefresh(() => showIn(box, read()));
}

export interface NumberBox {
  label: string;
  schema: Schema;
  /** Undefined while the engine is choosing. */
  read(): number | undefined;
  /** Undefined when the box has been emptied. */
  write(value: number | undefined): void;
  /** Where the arrow keys start from while the engine is choosing. */
  start(): number;
}

export function numberBox(editor: Editor, { label, schema, read, write, start }: NumberBox): HTMLInputElement {
  const unit = schema['x-unit'];
  const box = Object.assign(numberInput(unit, schema.minimum), { ariaLabel: label, placeholder: 'auto' });
  const text = () => String(Number(read()?.toPrecision(10))).replace('NaN', '');
  bindText(editor, box, text, (typed) => {
    if (!typed.trim()) write(undefined);
    else if (!takeNumber(typed, { label, unit }, write)) box.value = text();
  });
  const { step, round } = stepsOf(schema);
  stepByKeys(box, (steps) => round((Number.isNaN(numberIn(box)) ? start() : numberIn(box)) + steps * step));
  return box;
}

/** Dragging `grip` sideways changes the number, a step for each pixel. */
export function scrubWith(grip: HTMLElement, { schema, read, write, start }: NumberBox): void {
  const { step, round } = stepsOf(schema);
  let press = { x: 0, value: 0 };
  grip.addEventListener('pointerdown', (event) => {
    grip.setPointerCapture(event.pointerId);
    press = { x: event.clientX, value: read() ?? start() };
  });
  grip.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (grip.hasPointerCapture(pointerId)) write(round(press.value + (clientX - press.x) * step));
  });
}
