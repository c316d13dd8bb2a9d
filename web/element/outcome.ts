/** A promise that is settled from outside, and that nobody is obliged to listen to. */
export class Outcome<T> {
  isSettled = false;
  #settle!: { resolve(value: T): void; reject(error: unknown): void };
  readonly promise = new Promise<T>((resolve, reject) => {
    this.#settle = { resolve, reject };
  });

  constructor() {
    this.promise.catch(() => {});
  }

  resolve(value: T): void {
    this.isSettled = true;
    this.#settle.resolve(value);
  }

  reject(error: unknown): void {
    this.isSettled = true;
    this.#settle.reject(error);
  }
}
