import { make } from '../shell/dom.ts';
import type { Editor } from './editor.ts';

export interface Slider {
  label: string;
  range: [min: number, max: number];
  step: number | 'any';
  read(): number;
  write(value: number): void;
}

/** Its ends give way to a value that lies beyond them. */
export function slider(editor: Editor, { label, range: [min, max], step, read, write }: Slider): HTMLInputElement {
  const input = make('input', { type: 'range', ariaLabel: label, step: String(step) });
  function showFill() {
    const share = (input.valueAsNumber - Number(input.min)) / (Number(input.max) - Number(input.min));
    input.style.setProperty('--share', String(share));
  }
  input.addEventListener('input', () => {
    showFill();
    write(input.valueAsNumber);
  });
  editor.onRefresh(() => {
    // During a drag the scene lags behind the hand.
    if (input.matches(':active')) return;
    const value = read();
    Object.assign(input, { min: Math.min(min, value), max: Math.max(max, value), value });
    showFill();
  });
  return input;
}
