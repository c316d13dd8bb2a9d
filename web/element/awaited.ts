// An element that knows when a program listens for its `load` event.

/** A server has no HTMLElement to extend, and must still be able to import this. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class AwaitedElement extends Base {
  readonly #onAwaited: () => void;

  constructor(onAwaited: () => void) {
    super();
    this.#onAwaited = onAwaited;
  }

  // Not written as members, which would replace the typed overloads that it inherits.
  static {
    const { prototype } = AwaitedElement;
    prototype.addEventListener = function (this: AwaitedElement, ...listening: Parameters<typeof addEventListener>) {
      EventTarget.prototype.addEventListener.apply(this, listening);
      if (listening[0] === 'load') this.#onAwaited();
    };
    Object.defineProperty(prototype, 'onload', {
      configurable: true,
      get() {
        return Reflect.get(Base.prototype, 'onload', this);
      },
      set(this: AwaitedElement, handler) {
        Reflect.set(Base.prototype, 'onload', handler, this);
        if (handler) this.#onAwaited();
      },
    });
  }
}
