/** Steps share all that they did not change, so this many cost little. */
const MAX_STEPS = 1000;

/** Undo and redo over values that are never changed in place. */
export class History<T> {
  #past: T[] = [];
  #present: T;
  #future: T[] = [];
  #gesture: unknown;

  constructor(first: T) {
    this.#present = first;
  }

  get present(): T {
    return this.#present;
  }

  /** What undo would go back to. */
  get previous(): T | undefined {
    return this.#past.at(-1);
  }

  get all(): T[] {
    return [...this.#past, this.#present, ...this.#future];
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Values recorded one after another with the same `gesture`, as in a drag, make one step. */
  record(value: T, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(1 - MAX_STEPS), this.#present];
    }
    this.#present = value;
    this.#future = [];
    this.#gesture = gesture;
  }

  /** Replaces the present, and makes no step. */
  amend(value: T): void {
    this.#present = value;
  }

  /** Takes back the last step, and keeps nothing of it to redo. */
  dropLast(): void {
    this.#move(this.#past, []);
  }

  dropOldest(): void {
    this.#past.shift();
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: T[], to: T[]): void {
    if (from.length === 0) return;
    to.push(this.#present);
    this.#present = from.pop() as T;
    this.#gesture = undefined;
  }
}
