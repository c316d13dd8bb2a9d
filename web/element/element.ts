// <spindrift-ocean>: an ocean described by attributes.
import { checkQuality } from '../ocean/arguments.ts';
import { download } from '../ocean/download.ts';
import { describeError } from '../ocean/errors.ts';
import { decodeScene } from '../ocean/links.ts';
import { createOcean, type Ocean } from '../ocean/ocean.ts';
import { DEFAULT_PRESET, presetText } from '../ocean/presets.ts';
import type { SceneSource } from '../ocean/types.ts';
import { ElementView } from './view.ts';

const TAG = 'spindrift-ocean';
const SCENE_ATTRIBUTES = ['scene', 'src', 'preset'];
const TEXT_ATTRIBUTES = [...SCENE_ATTRIBUTES, 'quality', 'poster', 'alt'];
const FLAG_ATTRIBUTES = ['paused', 'controls'];

/** A server has no HTMLElement to extend, and must still be able to import this. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** A promise that is settled from outside, and that nobody is obliged to listen to. */
class Outcome<T> {
  settled = false;
  resolve!: (value: T) => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<T>((resolve, reject) => Object.assign(this, { resolve, reject }));

  constructor() {
    this.promise.catch(() => {});
  }
}

export class SpindriftOceanElement extends Base {
  static readonly observedAttributes = [...TEXT_ATTRIBUTES, ...FLAG_ATTRIBUTES];

  declare scene: string | null;
  declare src: string | null;
  declare preset: string | null;
  declare quality: string | null;
  declare poster: string | null;
  declare alt: string | null;
  declare paused: boolean;
  declare controls: boolean;

  readonly #view = new ElementView(this);
  #ocean: Ocean | undefined;
  #outcome = new Outcome<Ocean>();
  #active = false;
  /** Counts requests for a scene, so that a slow one can tell that it has been overtaken. */
  #latestRequest = 0;
  #loading = Promise.resolve();
  /** Gives up the bakes of an ocean that is still being made. */
  #starting: AbortController | undefined;

  /** The ocean, once the scene that the attributes now name is on screen. */
  get ready(): Promise<Ocean> {
    return this.#outcome.promise;
  }

  connectedCallback(): void {
    if (this.#active) return;
    this.#active = true;
    this.#requestScene();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs, and keeps its ocean.
    setTimeout(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (name === 'poster') this.#view.setPoster(value);
    else if (name === 'alt') this.#view.setLabel(value);
    else if (!this.#active) return;
    else if (SCENE_ATTRIBUTES.includes(name)) this.#requestScene();
    else if (this.#ocean) this.#applySetting(this.#ocean, name);
  }

  #applySetting(ocean: Ocean, name: string): void {
    try {
      if (name === 'quality') ocean.quality = checkQuality(this.getAttribute(name) ?? 'auto');
      else if (name === 'controls') ocean.controls = this.hasAttribute(name);
      else if (this.hasAttribute('paused')) ocean.pause();
      else ocean.play();
    } catch (error) {
      this.#report(error);
    }
  }

  #requestScene(): void {
    const request = ++this.#latestRequest;
    const isCurrent = () => request === this.#latestRequest;
    if (this.#outcome.settled) this.#outcome = new Outcome();
    const outcome = this.#outcome;

    // Waiting a microtask lets several attributes change as one.
    queueMicrotask(async () => {
      try {
        const scene = isCurrent() ? await this.#fetchScene() : undefined;
        if (scene === undefined) return;
        if (isCurrent()) this.#giveUpBakes();
        // One at a time, or two quick requests would each make an ocean on the one canvas.
        const shown = this.#loading.then(() => (isCurrent() ? this.#show(scene) : undefined));
        this.#loading = shown.catch(() => {});
        await shown;
        if (!isCurrent() || !this.#ocean) return;
        outcome.settled = true;
        outcome.resolve(this.#ocean);
        this.dispatchEvent(new Event('load'));
      } catch (error) {
        if (!isCurrent()) return;
        outcome.settled = true;
        outcome.reject(error);
        this.#report(error);
      }
    });
  }

  async #fetchScene(): Promise<SceneSource> {
    const [link, src, preset] = SCENE_ATTRIBUTES.map((name) => this.getAttribute(name));
    if (link) return decodeScene(link);
    return src ? (await download(src)).text() : presetText(preset || DEFAULT_PRESET);
  }

  async #show(scene: SceneSource): Promise<void> {
    this.#view.showMessage(undefined);
    // The assets of a scene file lie beside it.
    const baseUrl = (!this.getAttribute('scene') && this.getAttribute('src')) || '';
    if (this.#ocean) await this.#ocean.setScene(scene, { baseUrl });
    else await this.#start(scene, baseUrl);
    await this.#ocean?.render();
    this.#view.setDrawn(this.#ocean !== undefined);
  }

  async #start(scene: SceneSource, baseUrl: string): Promise<void> {
    this.#starting = new AbortController();
    const { signal } = this.#starting;
    const ocean = await createOcean(this.#view.canvas, { scene, baseUrl, paused: true, controls: false, signal });
    if (!this.#active) return ocean.destroy();
    this.#ocean = ocean;
    for (const name of ['quality', ...FLAG_ATTRIBUTES]) this.#applySetting(ocean, name);
    ocean.addEventListener('error', ({ detail }) => {
      if (detail.code === 'device-lost') this.#release();
      this.#report(detail);
    });
  }

  #giveUpBakes(): void {
    this.#starting?.abort();
    this.#ocean?.cancel();
  }

  #stop(): void {
    this.#giveUpBakes();
    this.#active = false;
    this.#latestRequest++;
    if (this.#outcome.settled) this.#outcome = new Outcome();
    this.#release();
  }

  #release(): void {
    this.#ocean?.destroy();
    this.#ocean = undefined;
    this.#view.setDrawn(false);
  }

  #report(error: unknown): void {
    this.#view.showMessage(describeError(error));
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }
}

function reflect(name: string, accessors: PropertyDescriptor & ThisType<HTMLElement>): void {
  Object.defineProperty(SpindriftOceanElement.prototype, name, { ...accessors, configurable: true });
}

/** Registers the tag, unless there is no page or another copy of this module already has. */
export function defineElement(): void {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  for (const name of SpindriftOceanElement.observedAttributes) {
    const isFlag = FLAG_ATTRIBUTES.includes(name);
    reflect(name, {
      get() {
        return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
      },
      set(value) {
        if (isFlag || value === null || value === undefined) this.toggleAttribute(name, Boolean(value));
        else this.setAttribute(name, value);
      },
    });
  }
  customElements.define(TAG, SpindriftOceanElement);
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: SpindriftOceanElement;
  }
}
