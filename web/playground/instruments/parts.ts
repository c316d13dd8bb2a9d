// What the instruments' sheets are made of.
import { type Cell, toCsv } from '../../gauges/csv.ts';
import { surfaceEdits } from '../../gauges/engine.ts';
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { endTask, showTask } from '../../pages/progress.ts';
import { button, make, saveFile } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';
import './instruments.css';

/** An instrument fills `body`, and stops all its work when `signal` aborts. */
export interface Bench {
  workspace: Workspace;
  ocean: Ocean;
  body: HTMLElement;
  signal: AbortSignal;
}

export const hint = (text = '') => make('p', { className: 'hint' }, text);

export const buttons = (...children: HTMLElement[]) => make('div', { className: 'buttons' }, ...children);

export const labelled = (label: string, control: HTMLElement) => make('label', { className: 'row' }, label, control);

/** A button whose failure is shown in the page. */
export function action(label: string, act: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  return button(label, () => Promise.resolve().then(act).catch(notice.error), properties);
}

export function saveCsv(name: string, header: string[], rows: Cell[][]): void {
  if (rows.length === 0) notice.info('There is nothing to export yet.');
  else saveFile(`${name}.csv`, new Blob([toCsv(header, rows)], { type: 'text/csv' }));
}

/** Each row starts with its heading. */
export class Table {
  readonly element: HTMLTableElement;
  readonly #rows = make('tbody');

  constructor(name: string, columns: string[] = []) {
    const heads = columns.map((column) => make('th', { scope: 'col' }, column));
    const head = heads.length > 0 ? [make('thead', {}, make('tr', {}, ...heads))] : [];
    this.element = make('table', { ariaLabel: name }, ...head, this.#rows);
  }

  /** Only text that has changed is written, so that a screen reader keeps its place. */
  show(rows: string[][]): void {
    while (this.#rows.rows.length > rows.length) this.#rows.deleteRow(-1);
    for (const [index, texts] of rows.entries()) {
      const row = this.#rows.rows[index] ?? this.#rows.insertRow();
      for (const [column, text] of texts.entries()) {
        const cell = row.cells[column] ?? row.appendChild(column === 0 ? make('th', { scope: 'row' }) : make('td'));
        if (cell.textContent !== text) cell.textContent = text;
      }
    }
    this.element.hidden = rows.length === 0;
  }
}

export type LongWork = (onProgress: (done: number) => void, signal: AbortSignal) => Promise<unknown>;

/** A button for work that shows its progress. Cancel, `signal` or another press gives it up. */
export function longAction(label: string, doing: string, work: LongWork, signal: AbortSignal): HTMLButtonElement {
  let running: AbortController | undefined;
  const control = action(label, async () => {
    running?.abort();
    const stop = new AbortController();
    running = stop;
    const stopped = AbortSignal.any([signal, stop.signal]);
    const report = (done: number) =>
      stopped.aborted || showTask(doing, { label: doing, done, cancel: () => stop.abort() });
    report(0);
    control.ariaBusy = 'true';
    await work(report, stopped).finally(() => {
      if (running !== stop) return;
      endTask(doing);
      control.ariaBusy = null;
    });
  });
  return control;
}

/** Calls back after each edit that may have changed the water or its bed. Going to another time does, if they have keyframes. */
export function onWaterEdits({ ocean, signal }: Pick<Bench, 'ocean' | 'signal'>, callback: () => void): void {
  const movesSurface = surfaceEdits(ocean);
  const onEdit = ({ detail: { path } }: CustomEvent<{ path: string }>) => {
    if (movesSurface(path) || (path === '/time' && ocean.resolved.hasKeyedSurface)) callback();
  };
  ocean.addEventListener('change', onEdit, { signal });
}
