// A row for each gauge: choose it, name it, read it, move it or remove it.
import { spell } from '../../../gauges/numbers.ts';
import type { SeaStatistics } from '../../../gauges/statistics.ts';
import { iconButton, make } from '../../shell/dom.ts';
import type { Workspace } from '../../workspace.ts';
import { gaugesOf, moveGauge, removeGauge } from './scene.ts';

const CROSSHAIR = 'M10 2v4M10 14v4M2 10h4M14 10h4M10 5a5 5 0 1 0 0 10a5 5 0 1 0 0-10';
const BIN = 'M4 6h12M8 6V4h4v2M6 6l1 10h6l1-10';

interface Row {
  element: HTMLElement;
  name(id: string, isChosen: boolean): void;
  figures: HTMLElement;
}

export class GaugeList {
  readonly element = make('div', { role: 'group', ariaLabel: 'Gauges', tabIndex: -1 });
  /** The index of the gauge that the plots show. */
  chosen = 0;
  readonly #workspace: Workspace;
  readonly #onChoice: () => void;
  readonly #rows: Row[] = [];

  constructor(workspace: Workspace, onChoice: () => void) {
    this.#workspace = workspace;
    this.#onChoice = onChoice;
  }

  /** Rows are kept, so that the focus stays where it is. */
  refresh(): void {
    const gauges = gaugesOf(this.#workspace);
    this.chosen = Math.max(Math.min(this.chosen, gauges.length - 1), 0);
    for (const { element } of this.#rows.splice(gauges.length)) {
      if (element.contains(document.activeElement)) this.element.focus();
      element.remove();
    }
    for (const [index, { id }] of gauges.entries()) {
      this.#rows[index] ??= this.#addRow(index);
      this.#rows[index].name(id, index === this.chosen);
    }
  }

  show(statistics: SeaStatistics[]): void {
    for (const [index, { height, peakPeriod }] of statistics.entries()) {
      const figures = `Hs ${spell(peakPeriod && height, 'm')}, Tp ${spell(peakPeriod, 's')}`;
      this.#rows[index]?.figures.replaceChildren(figures);
    }
  }

  #addRow(index: number): Row {
    const workspace = this.#workspace;
    const choose = () => {
      this.chosen = index;
      this.#onChoice();
    };
    const rename = () => workspace.set(`/gauges/${index}/id`, field.value).then(() => this.refresh());
    const radio = make('input', { type: 'radio', name: 'gauge', onchange: choose });
    const field = make('input', { type: 'text', ariaLabel: `Name of gauge ${index + 1}`, onchange: rename });
    const figures = make('span');
    const move = iconButton('Move', CROSSHAIR, () => moveGauge(workspace, index).then(() => move.focus()));
    const remove = iconButton('Remove', BIN, () => removeGauge(workspace, index));
    const element = this.element.appendChild(make('div', { className: 'gauge' }, radio, field, figures, move, remove));
    const name = (id: string, isChosen: boolean) => {
      Object.assign(radio, { checked: isChosen, ariaLabel: `Show ${id}` });
      field.value = id;
      move.ariaLabel = `Move ${id}`;
      remove.ariaLabel = `Remove ${id}`;
    };
    return { element, name, figures };
  }
}
