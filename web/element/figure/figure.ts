// An explorable figure: controls and a plot under the picture, and labels in it. A mistake in one part spares the rest.
import { describeError } from '../../ocean/errors.ts';
import type { Ocean } from '../../ocean/ocean.ts';
import type { Author } from '../attributes.ts';
import { adoptStyles, make } from '../dom.ts';
import type { View } from '../view.ts';
import css from './figure.css?inline';
import { showLabels } from './labels.ts';
import type { Place } from './part.ts';

interface Part {
  box: HTMLElement;
  /** What it was made from. It is made again only when that changes, so that it keeps its focus and its record. */
  settings: unknown[];
  life?: AbortController;
}

const newPart = (className: string): Part => ({ box: make('div', { className }), settings: [] });

let complaints = 0;

export class Figure {
  readonly #ocean: Ocean;
  readonly #view: View;
  readonly #author: Author;
  readonly #reset: () => Promise<void>;
  readonly #parts = {
    expose: newPart('controls'),
    reset: newPart('actions'),
    gauge: newPart('gauge'),
    labels: newPart('labels'),
  };

  constructor(ocean: Ocean, view: View, author: Author, reset: () => Promise<void>) {
    this.#ocean = ocean;
    this.#view = view;
    this.#author = author;
    this.#reset = reset;
    adoptStyles(view.root, css);
    const { expose, reset: actions, gauge } = this.#parts;
    view.figure.replaceChildren(expose.box, actions.box, gauge.box);
  }

  async update(): Promise<void> {
    const { read, labelChildren } = this.#author;
    const text = (name: string) => read(name)?.trim() ?? '';
    const [expose, gauge, labels, hasReset] = [text('expose'), text('gauge'), text('labels'), read('reset') !== null];
    const children = labelChildren();
    const parts = this.#parts;
    this.#view.figure.hidden = !expose && !gauge && !hasReset;

    // The schema and the plotting library are each larger than all the rest, so they come only when used.
    await Promise.all([
      this.#mount(parts.expose, [expose], async (place) => {
        if (expose) (await import('./controls.ts')).showControls(place, expose);
      }),
      this.#mount(parts.gauge, [gauge], async (place) => {
        if (gauge) await (await import('./gauge.ts')).showGauge(place, gauge);
      }),
      this.#mount(parts.reset, [hasReset], async ({ box, complain }) => {
        const onclick = () => this.#reset().catch(complain);
        if (hasReset) box.append(make('button', { type: 'button', part: 'reset', onclick }, 'Reset'));
      }),
      this.#mount(parts.labels, [labels, ...children, ...children.map(({ dataset }) => dataset.at)], (place) =>
        showLabels(place, labels, children),
      ),
    ]);
  }

  destroy(): void {
    for (const { life } of Object.values(this.#parts)) life?.abort();
    this.#view.figure.replaceChildren();
    this.#view.figure.hidden = true;
  }

  async #mount(part: Part, settings: unknown[], show: (place: Place) => Promise<void>): Promise<void> {
    if (settings.length === part.settings.length && settings.every((one, at) => one === part.settings[at])) return;
    part.life?.abort();
    part.box.replaceChildren();
    part.settings = settings;
    part.life = new AbortController();
    const { signal } = part.life;
    const complain = (error: unknown) => {
      const topic = `figure ${++complaints}`;
      const withdraw = () => this.#view.say(topic);
      // The ocean itself reports the loss of its device.
      if (signal.aborted || (error as { code?: string })?.code === 'device-lost') return withdraw;
      signal.addEventListener('abort', withdraw);
      this.#view.say(topic, describeError(error));
      this.#author.onError(error);
      return withdraw;
    };
    await show({ ocean: this.#ocean, box: part.box, overlay: this.#view.overlay, signal, complain }).catch(complain);
  }
}
