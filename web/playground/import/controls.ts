// What the reviews of all kinds of file share.
import type { ImportResult, Vector } from '../../index.ts';
import { make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';

export interface Reviewing {
  workspace: Workspace;
  files: File[];
  result: ImportResult;
  /** Makes an edit in its turn, as one step of undo. A refusal is shown, and puts the controls back. */
  correct(edit: () => Promise<unknown>): void;
}

export interface Review {
  controls: HTMLElement[];
  /** Brings the controls up to date with the scene. Undefined once what was imported has left it. */
  show(): { summary: string; notes: string[]; isCorrected?: boolean } | undefined;
}

export const row = (label: string, control: HTMLElement) => make('label', { className: 'row' }, label, control);

/** `options` are values with their labels. */
export function choice(options: [string, string][], choose: (value: string) => void): HTMLSelectElement {
  const select = make('select', {}, ...options.map(([value, label]) => new Option(label, value)));
  select.onchange = () => choose(select.value);
  return select;
}

const beingTyped = new WeakSet<HTMLInputElement>();

/** The scene checks the range. An emptied field gives undefined, which is the default. */
export function amount(enter: (value: number | undefined) => void): HTMLInputElement {
  const input = make('input', { type: 'number', step: 'any' });
  input.oninput = () => beingTyped.add(input);
  input.onblur = () => beingTyped.delete(input);
  input.onchange = () => {
    beingTyped.delete(input);
    enter(input.value === '' ? undefined : input.valueAsNumber);
  };
  return input;
}

/** An earlier correction may end while the next is being typed, and must not wipe it. */
export function showAmount(input: HTMLInputElement, value: string | number): void {
  if (!beingTyped.has(input)) input.value = String(value);
}

export const rounded = (value: number, digits = 4) => String(Number(value.toPrecision(digits)));

export const sizeOf = ([least, greatest]: [Vector, Vector]) =>
  greatest.map((value, axis) => value - (least[axis] ?? 0)) as Vector;

export function describeSize([x, y, z]: Vector): string {
  const [long, wide, high] = [Math.max(x, z), Math.min(x, z), y].map((metres) => rounded(metres, 3));
  return `${long} m long, ${wide} m wide and ${high} m high.`;
}
