// What the element and embed.html add to an ocean: the way to the playground, and a figure where one is asked for.
import type { Checkpoint } from '../ocean/checkpoint.ts';
import { describeError, OceanError } from '../ocean/errors.ts';
import type { Ocean } from '../ocean/ocean.ts';
import { type Author, FIGURE_ATTRIBUTES } from './attributes.ts';
import type { Figure } from './figure/figure.ts';
import { defaultPlayground, openInPlayground } from './open.ts';
import type { View } from './view.ts';

export class Extras {
  readonly #view: View;
  readonly #author: Author;
  #ocean: Ocean | undefined;
  #life = new AbortController();
  /** The scene as it began. */
  #opening: Checkpoint | undefined;
  #figure: Figure | undefined;
  #updated = Promise.resolve();

  constructor(view: View, author: Author) {
    this.#view = view;
    this.#author = author;
    view.openButton.onclick = () => {
      const [ocean, playground] = [this.#ocean, this.#playground];
      view.say('open');
      if (!ocean || !playground) return;
      openInPlayground(ocean, playground, this.baseUrl).catch((error) => this.#report('open', error));
    };
  }

  /** Where the addresses of the scene's assets start. */
  get baseUrl(): string {
    return this.#opening?.baseUrl ?? document.baseURI;
  }

  /** An ocean that `resumes` the last one goes back, on a reset, to where that one began. */
  attach(ocean: Ocean, resumes = false): void {
    this.#ocean = ocean;
    this.#life = new AbortController();
    if (!resumes) this.#begin(ocean);
    const onChange = ({ detail }: CustomEvent<{ path: string; restored?: true }>) => {
      if (detail.path !== '' || detail.restored) return;
      this.#begin(ocean);
      this.#dropFigure();
      void this.update();
    };
    ocean.addEventListener('change', onChange, { signal: this.#life.signal });
  }

  detach(willResume = false): void {
    this.#life.abort();
    this.#ocean = undefined;
    this.#dropFigure();
    this.#view.say('open');
    if (!willResume) this.#begin(undefined);
  }

  /** Resolves when what the settings now ask for is there, or has said why it is not. */
  update(): Promise<void> {
    this.#view.update({ canOpen: this.#playground !== undefined });
    this.#updated = this.#updated.then(() => this.#updateFigure()).catch((error) => this.#report('figure', error));
    return this.#updated;
  }

  get #playground(): string | undefined {
    const { read } = this.#author;
    return read('no-open') === null ? read('playground') || defaultPlayground() : undefined;
  }

  #begin(ocean: Ocean | undefined): void {
    this.#opening?.free();
    this.#opening = ocean?.checkpoint();
  }

  #dropFigure(): void {
    this.#figure?.destroy();
    this.#figure = undefined;
  }

  async #updateFigure(): Promise<void> {
    const [author, ocean] = [this.#author, this.#ocean];
    this.#view.say('figure');
    if (!ocean) return;
    if (!this.#figure) {
      if (FIGURE_ATTRIBUTES.every((name) => author.read(name) === null) && !author.labelChildren().length) return;
      const { Figure } = await import('./figure/figure.ts').catch((error) => {
        throw new OceanError('load-failed', `Could not load the figure's controls: ${describeError(error)}`);
      });
      if (ocean !== this.#ocean) return;
      const reset = () => ocean.restore(this.#opening as Checkpoint, { restart: true });
      this.#figure = new Figure(ocean, this.#view, author, reset);
    }
    await this.#figure.update();
  }

  #report(topic: string, error: unknown): void {
    this.#view.say(topic, describeError(error));
    this.#author.onError(error);
  }
}
