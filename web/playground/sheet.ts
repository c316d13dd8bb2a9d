// The sheet of a boat that is being sailed: a slider, and a box that leaves the trim to the boat.

/** The sheet takes this long from hard in to right out. */
const TRAVEL_MS = 2000;

export class Sheet {
  readonly #group: HTMLElement;
  readonly #slider: HTMLInputElement;
  readonly #automatic: HTMLInputElement;
  /** Finer than the slider's steps. */
  #eased = 0;

  constructor(group: HTMLElement) {
    this.#group = group;
    [this.#slider, this.#automatic] = [...group.querySelectorAll('input')] as [HTMLInputElement, HTMLInputElement];
    this.#slider.addEventListener('input', () => this.#take(this.#slider.valueAsNumber));
  }

  /** Undefined while the boat trims its own sails. */
  get value(): number | undefined {
    return this.#group.hidden || this.#automatic.checked ? undefined : this.#eased;
  }

  set isOffered(isOffered: boolean) {
    this.#group.hidden = !isOffered;
  }

  reset(): void {
    this.#take(0.3);
    this.#automatic.checked = true;
  }

  /** `way` is -1 to haul, and 1 to ease. */
  work(way: number, ms: number): void {
    if (way !== 0) this.#take(Math.max(0, Math.min(1, this.#eased + (way * ms) / TRAVEL_MS)));
  }

  #take(eased: number): void {
    this.#eased = this.#slider.valueAsNumber = eased;
    this.#automatic.checked = false;
  }
}
