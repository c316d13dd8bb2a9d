// A box for a number. What is typed reaches the scene exactly, and the engine's real limits decide.
import { notice } from '../../pages/notice.ts';
import { make } from '../shell/dom.ts';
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

export function parseNumber(text: string): number {
  return text.trim() ? Number(text.replace(',', '.').replace('−', '-')) : Number.NaN;
}

/** Shows `read` in a box for text, and leaves alone what is being typed there. */
export function bindText(
  editor: Editor,
  box: HTMLInputElement | HTMLTextAreaElement,
  read: () => string,
  write: (text: string) => void,
): void {
  let isTyping = false;
  const show = () => {
    if (!isTyping) box.value = box.dataset.shown = read();
  };
  box.addEventListener('input', () => {
    isTyping = true;
  });
  box.addEventListener('blur', () => {
    isTyping = false;
  });
  box.addEventListener('change', () => {
    isTyping = false;
    write(box.value);
  });
  editor.onRefresh(show);
}

export interface NumberBox {
  label: string;
  schema: Schema;
  /** Undefined while the engine is choosing. */
  read(): number | undefined;
  /** Undefined when the box has been emptied. */
  write(value: number | undefined): void;
  /** Where the arrow keys start from while the engine is choosing. */
  start: number;
}

export function numberBox(editor: Editor, { label, schema, read, write, start }: NumberBox): HTMLInputElement {
  const box = make('input', { type: 'text', className: 'number', ariaLabel: label, placeholder: 'auto' });
  // A phone's pad of digits has no minus sign.
  if ((schema.minimum ?? -1) >= 0) box.inputMode = 'decimal';
  const text = () => String(Number(read()?.toPrecision(10))).replace('NaN', '');
  bindText(editor, box, text, (typed) => {
    if (!typed.trim()) return write(undefined);
    if (Number.isFinite(parseNumber(typed))) return write(parseNumber(typed));
    notice.error(`${label} must be a number, and "${typed}" is not one.`);
    box.value = text();
  });
  const { step, round } = stepsOf(schema);
  box.addEventListener('keydown', (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const from = parseNumber(box.value);
    box.value = String(round((Number.isFinite(from) ? from : start) + way * step * (event.shiftKey ? 10 : 1)));
    box.dispatchEvent(new Event('change'));
  });
  return box;
}

/** Dragging `grip` sideways changes the number, a step for each pixel. */
export function scrubWith(grip: HTMLElement, { schema, read, write, start }: NumberBox): void {
  const { step, round } = stepsOf(schema);
  let press = { x: 0, value: 0 };
  grip.addEventListener('pointerdown', (event) => {
    grip.setPointerCapture(event.pointerId);
    press = { x: event.clientX, value: read() ?? start };
  });
  grip.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (grip.hasPointerCapture(pointerId)) write(round(press.value + (clientX - press.x) * step));
  });
}
