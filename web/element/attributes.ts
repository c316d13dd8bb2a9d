// The element's attributes, and the properties that mirror them.
import { toJson } from '../ocean/scene-text.ts';

export const SCENE_ATTRIBUTES = ['scene', 'src', 'preset'];
export const FIGURE_ATTRIBUTES = ['expose', 'reset', 'gauge', 'labels'];
const FLAGS = ['paused', 'controls', 'reset', 'no-open'];
const OTHERS = ['quality', 'poster', 'alt', 'loading', 'playground'];

export const ATTRIBUTES = [...new Set([...SCENE_ATTRIBUTES, ...FIGURE_ATTRIBUTES, ...FLAGS, ...OTHERS])];

const propertyOf = (name: string) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

export function reflectAttributes(prototype: HTMLElement): void {
  for (const name of ATTRIBUTES) {
    const isFlag = FLAGS.includes(name);
    Object.defineProperty(prototype, propertyOf(name), {
      configurable: true,
      get(this: HTMLElement) {
        return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
      },
      set(this: HTMLElement, value) {
        // Frameworks pass `paused=""` on as the empty string, which in HTML means yes.
        if (isFlag) this.toggleAttribute(name, value === '' || Boolean(value));
        else if (value === null || value === undefined) this.removeAttribute(name);
        else this.setAttribute(name, name === 'scene' && typeof value === 'object' ? toJson(value, '') : value);
      },
    });
  }
}

/** A property that was set before the tag was defined hides the accessor, so it is set again through it. */
export function adoptEarlyProperties(element: HTMLElement): void {
  for (const property of ATTRIBUTES.map(propertyOf)) {
    if (!Object.hasOwn(element, property)) continue;
    const value = Reflect.get(element, property);
    Reflect.deleteProperty(element, property);
    Reflect.set(element, property, value);
  }
}

/** Where the settings come from: an element's attributes and children, or a page's address. */
export interface Author {
  read(name: string): string | null;
  labelChildren(): HTMLElement[];
  onError(error: unknown): void;
}
