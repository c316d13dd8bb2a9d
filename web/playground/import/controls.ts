// What the reviews of all kinds of file share.
import type { ImportResult, Vector } from '../../index.ts';
import { make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';

export interface Reviewing {
  workspace: Workspace;
  files: File[];
  result: ImportResult;
  /**
   * Makes an edit in its turn, as one step of undo. A refusal is shown, and puts the controls back. `labels` are those
   * of the controls that are not named as their fields are.
   */
  correct(edit: () => Promise<unknown>, labels?: Record<string, string>): void;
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

export const rounded = (value: number, digits = 4) => String(Number(value.toPrecision(digits)));

export { sizeOf } from '../../ocean/importer/berth.ts';

export function describeSize([x, y, z]: Vector): string {
  const [long, wide, high] = [Math.max(x, z), Math.min(x, z), y].map((metres) => rounded(metres, 3));
  return `${long} m long, ${wide} m wide and ${high} m high.`;
}
