// <spindrift-ocean>: an ocean described by attributes.
//
// It starts when it comes near the viewport, or when a program waits for it. Until then it fetches and holds nothing.
import type { Scene } from '../generated/scene.d.ts';
import { checkQuality } from '../ocean/arguments.ts';
import { describeError } from '../ocean/errors.ts';
import type { Ocean } from '../ocean/ocean.ts';
import { ATTRIBUTES, adoptEarlyProperties, reflectAttributes, SCENE_ATTRIBUTES } from './attributes.ts';
import { AwaitedElement } from './awaited.ts';
import { joinCrowd, leaveCrowd } from './crowd.ts';
import { make, reducedMotion } from './dom.ts';
import { Extras } from './extras.ts';
import { Outcome } from './outcome.ts';
import { Player } from './player.ts';
import { fetchSource } from './source.ts';
import { DEFAULT_ALT, View } from './view.ts';

const TAG = 'spindrift-ocean';
const OCEAN_SETTINGS = ['quality', 'controls', 'paused'];
/** `scrollMargin` looks ahead inside boxes that scroll. Where a browser has it, it covers the viewport too. */
const near = () => ('scrollMargin' in IntersectionObserver.prototype ? { scrollMargin: '25%' } : { rootMargin: '25%' });

export interface SpindriftOceanElement {
  /** Link text or a scene's JSON. It can also be set to a scene. */
  get scene(): string | null;
  set scene(scene: Scene | string | null);
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `reflectAttributes` defines the accessors.
export class SpindriftOceanElement extends AwaitedElement {
  static readonly observedAttributes = ATTRIBUTES;

  declare src: string | null;
  declare preset: string | null;
  declare quality: string | null;
  declare poster: string | null;
  declare alt: string | null;
  declare loading: string | null;
  declare paused: boolean;
  declare controls: boolean;
  declare expose: string | null;
  declare reset: boolean;
  declare gauge: string | null;
  declare labels: string | null;
  declare noOpen: boolean;
  declare playground: string | null;

  readonly #canvas = make('canvas', { role: 'img', ariaLabel: DEFAULT_ALT });
  readonly #view = new View(this, this.#canvas);
  readonly #extras = new Extras(this.#view, {
    read: (name) => this.getAttribute(name),
    labelChildren: () => [...this.querySelectorAll<HTMLElement>(':scope > [slot="label"]')],
    onError: (detail) => this.dispatchEvent(new CustomEvent('error', { detail })),
  });
  readonly #player = new Player(this.#canvas, this.#view, this.#extras, (ocean) => this.#adopt(ocean));
  #outcome = new Outcome<Ocean>();
  /** Aborted when it has left the page. */
  #stay: AbortController | undefined;
  #isNear = false;
  /** A program waits for its ocean, or holds it. */
  #isClaimed = false;
  /** The scene that the attributes name has not been asked for yet. */
  #isDue = true;
  #hasStarted = false;
  /** Counts requests for a scene, so that a slow one can tell that it has been overtaken. */
  #latestRequest = 0;

  constructor() {
    super(() => this.#claim());
    this.#view.playButton.onclick = () => this.toggleAttribute('paused');
  }

  /** The ocean, once the scene that the attributes now name is on screen. Reading this starts the element. */
  get ready(): Promise<Ocean> {
    this.#claim();
    return this.#outcome.promise;
  }

  connectedCallback(): void {
    adoptEarlyProperties(this);
    this.#view.update(); // A move stops a video.
    if (this.#stay) return;
    this.#stay = new AbortController();
    const { signal } = this.#stay;
    const nearness = new IntersectionObserver((entries) => this.#setNear(!!entries.at(-1)?.isIntersecting), near());
    const findImage = () => this.#view.update({ image: this.querySelector(':scope > :is(img, picture):not([slot])') });
    const children = new MutationObserver(() => {
      findImage();
      void this.#extras.update();
    });
    findImage();
    nearness.observe(this);
    children.observe(this, { childList: true, subtree: true, attributeFilter: ['slot', 'data-at'] });
    for (const observer of [nearness, children]) signal.addEventListener('abort', () => observer.disconnect());
    reducedMotion().addEventListener('change', () => this.#heedReducedMotion(), { signal });
    this.#isClaimed ||= this.onload !== null;
    this.#startIfWanted();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs, and keeps its ocean.
    setTimeout(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (name === 'paused') this.#view.update({ isPaused: value !== null });
    if (name === 'poster') this.#view.update({ poster: value });
    else if (name === 'alt') {
      this.#canvas.ariaLabel = value ?? DEFAULT_ALT;
      this.#view.update({ alt: value });
    } else if (name === 'loading') this.#startIfWanted();
    else if (OCEAN_SETTINGS.includes(name)) this.#applySetting(name);
    else if (SCENE_ATTRIBUTES.includes(name)) {
      this.#player.kept = undefined;
      this.#forgetScene();
      this.#startIfWanted();
    } else void this.#extras.update();
  }

  #claim(): void {
    this.#isClaimed = true;
    this.#startIfWanted();
  }

  #setNear(isNear: boolean): void {
    this.#isNear = isNear;
    this.#startIfWanted();
    this.#view.update({ isNear });
    if (this.#player.ocean) joinCrowd(this.#sleep);
  }

  #heedReducedMotion(): void {
    if (reducedMotion().matches) this.paused = true;
  }

  #forgetScene(): void {
    this.#latestRequest++;
    this.#isDue = true;
    this.#view.update({ isLoading: false });
    if (this.#outcome.isSettled) this.#outcome = new Outcome();
  }

  #startIfWanted(): void {
    if (!this.#stay || !this.#isDue || !(this.#isNear || this.#isClaimed || this.loading === 'eager')) return;
    this.#isDue = false;
    if (!this.#hasStarted) this.#heedReducedMotion();
    this.#hasStarted = true;
    const request = this.#latestRequest;
    // Waiting a microtask lets several attributes change as one.
    queueMicrotask(() => this.#load(() => request === this.#latestRequest));
  }

  async #load(isCurrent: () => boolean): Promise<void> {
    if (!isCurrent()) return;
    const player = this.#player;
    try {
      this.#view.say('scene');
      this.#view.update({ isLoading: true, hasFailed: false });
      const source = player.kept ?? (await fetchSource(this));
      if (isCurrent()) await player.show(source, isCurrent);
      if (!isCurrent() || !player.ocean) return;
      this.#view.update({ isLoading: false });
      this.#outcome.resolve(player.ocean);
      this.dispatchEvent(new Event('load'));
    } catch (error) {
      if (!isCurrent()) return;
      this.#view.update({ isLoading: false, hasFailed: true });
      this.#outcome.reject(error);
      this.#report('scene', error);
    }
  }

  #adopt(ocean: Ocean): void {
    for (const name of OCEAN_SETTINGS) this.#applySetting(name);
    for (const type of ['play', 'pause'])
      ocean.addEventListener(type, () => this.toggleAttribute('paused', ocean.paused));
    ocean.addEventListener('error', ({ detail }) => {
      if (detail.code === 'device-lost') {
        this.#release();
        this.#view.update({ hasFailed: true });
      }
      this.#report('scene', detail);
    });
    joinCrowd(this.#sleep, true);
  }

  #applySetting(name: string): void {
    const { ocean } = this.#player;
    if (!ocean) return;
    try {
      this.#view.say(name);
      if (name === 'quality') ocean.quality = checkQuality(this.quality ?? 'auto');
      else if (name === 'controls') ocean.controls = this.controls;
      else if (this.paused) ocean.pause();
      else ocean.play();
    } catch (error) {
      this.#report(name, error);
    }
  }

  readonly #sleep = () => {
    if (this.#isNear || this.#isClaimed || this.loading === 'eager' || this.matches(':focus-within')) return;
    // With another scene on its way, the one on screen is not worth keeping.
    if (this.#outcome.isSettled) this.#player.sleep();
    else this.#player.release();
    leaveCrowd(this.#sleep);
    this.#forgetScene();
  };

  #stop(): void {
    this.#stay?.abort();
    this.#stay = undefined;
    this.#forgetScene();
    this.#release();
    this.#setNear(false);
  }

  #release(): void {
    this.#player.release();
    leaveCrowd(this.#sleep);
  }

  #report(topic: string, error: unknown): void {
    this.#view.say(topic, describeError(error));
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }
}

/** Registers the tag, unless there is no page or another copy of this module already has. */
export function defineElement(): void {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  reflectAttributes(SpindriftOceanElement.prototype);
  customElements.define(TAG, SpindriftOceanElement);
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: SpindriftOceanElement;
  }
}
