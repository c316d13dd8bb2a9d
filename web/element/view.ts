// What is inside the element, and embed.html: the picture with all that lies over it, and room for a figure below.
import type { Progress } from '../ocean/types.ts';
import { adoptStyles, make } from './dom.ts';
import css from './element.css?inline';
import { Poster } from './poster.ts';

export const DEFAULT_ALT = 'An animated ocean';
const TASKS = { flow: 'Working out the flow of', import: 'Reading' };

export interface ViewState {
  poster: string | null;
  /** A child of the host, which stands in where there is no poster. */
  image: Element | null;
  /** Shown where there is neither, and no ocean is to be had. */
  alt: string | null;
  hasFailed: boolean;
  isNear: boolean;
  isLoading: boolean;
  /** The ocean has drawn a frame. */
  isDrawn: boolean;
  isPaused: boolean;
  canOpen: boolean;
  task: Progress | undefined;
}

const iconButton = (part: string) => make('button', { type: 'button', part: `button ${part}` }, make('i'));

export class View {
  readonly root: ShadowRoot;
  readonly playButton = iconButton('play');
  readonly openButton = iconButton('open');
  /** Over the picture, for labels. */
  readonly overlay = make('div', { className: 'overlay' });
  readonly figure = make('div', { part: 'figure', hidden: true });
  readonly #poster = new Poster(() => this.update());
  readonly #image = make('slot', { className: 'image' });
  readonly #alt = make('p', { part: 'alt', ariaHidden: 'true' });
  readonly #bar = make('progress', { ariaLabel: 'Loading' });
  readonly #task = make('span');
  readonly #status = make('div', { part: 'progress' }, this.#task, this.#bar);
  readonly #message = make('p', { part: 'message', role: 'alert', ariaLive: 'polite', hidden: true });
  readonly #messages = new Map<string, string>();
  readonly #state: ViewState = {
    poster: null,
    image: null,
    alt: null,
    hasFailed: false,
    isNear: false,
    isLoading: false,
    isDrawn: false,
    isPaused: false,
    canOpen: false,
    task: undefined,
  };

  /** `picture` is the canvas, or a slot for one. */
  constructor(host: HTMLElement, picture: HTMLElement) {
    // By hand, so that each child that is a label gets a slot of its own and the author's nodes stay untouched.
    this.root = host.attachShadow({ mode: 'open', slotAssignment: 'manual' });
    adoptStyles(this.root, css);
    this.openButton.title = this.openButton.ariaLabel = 'Open in the playground';
    const buttons = make('div', { className: 'buttons' }, this.openButton, this.playButton);
    const foot = make('div', { className: 'foot' }, this.#message, buttons);
    const standIns = [this.#alt, this.#image, this.#poster.element];
    const stage = make('div', { part: 'picture' }, picture, this.overlay, ...standIns, this.#status, foot);
    this.root.append(make('div', { className: 'frame' }, stage, this.figure));
    this.update();
  }

  update(changes: Partial<ViewState> = {}): void {
    const { poster, isNear, isLoading, isDrawn, isPaused, canOpen, task } = Object.assign(this.#state, changes);
    this.#poster.show(isDrawn ? null : poster || null);
    const { video, isEmpty, element } = this.#poster;
    element.hidden = isEmpty;
    const { image, alt, hasFailed } = this.#state;
    const hasImage = isEmpty && !isDrawn && image !== null;
    this.#image.assign(...(hasImage ? [image] : []));
    this.#alt.textContent = alt;
    this.#alt.hidden = !alt || !hasFailed || isDrawn || !isEmpty || hasImage;
    if (video && isNear) video.preload = 'metadata';
    this.#poster.setPlaying(isNear && !isPaused);

    this.playButton.hidden = !isDrawn && !video;
    this.playButton.title = this.playButton.ariaLabel = isPaused ? 'Play' : 'Pause';
    this.playButton.classList.toggle('paused', isPaused);
    this.openButton.hidden = !isDrawn || !canOpen;
    this.overlay.hidden = !isDrawn;

    const isBusy = task !== undefined && task.done < 1 && !task.cancelled;
    this.#status.hidden = !isBusy && !(isLoading && !isDrawn && isEmpty && !hasImage);
    this.#task.textContent = isBusy ? `${TASKS[task.task]} ${task.id}` : 'Loading the sea…';
    this.#bar.hidden = !isBusy;
    this.#bar.value = task?.done ?? 0;
  }

  /** Each `topic` has one message at most, which no text takes away. */
  say(topic: string, text?: string): void {
    if (text) this.#messages.set(topic, text);
    else if (!this.#messages.delete(topic)) return;
    this.#message.textContent = [...this.#messages.values()].join('\n');
    this.#message.hidden = this.#messages.size === 0;
  }
}
