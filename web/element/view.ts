// What is inside the element: the canvas, a poster over it until there is a picture, and a line for errors.
import css from './element.css?inline';

const DEFAULT_LABEL = 'An animated ocean';

/** Adopted, because a strict Content Security Policy forbids a <style> element. */
let sheet: CSSStyleSheet | undefined;

export class ElementView {
  readonly canvas = document.createElement('canvas');
  readonly #poster = Object.assign(document.createElement('img'), { alt: '', hidden: true });
  readonly #message = Object.assign(document.createElement('p'), { role: 'alert', hidden: true });
  #drawn = false;

  constructor(host: HTMLElement) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
    }
    const root = host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.canvas, this.#poster, this.#message);
    this.canvas.role = 'img';
    this.setLabel(null);
  }

  setLabel(label: string | null): void {
    this.canvas.ariaLabel = label ?? DEFAULT_LABEL;
  }

  setPoster(url: string | null): void {
    if (url) this.#poster.src = url;
    else this.#poster.removeAttribute('src');
    this.setDrawn(this.#drawn);
  }

  setDrawn(drawn: boolean): void {
    this.#drawn = drawn;
    this.#poster.hidden = drawn || !this.#poster.hasAttribute('src');
  }

  showMessage(text: string | undefined): void {
    this.#message.textContent = text ?? '';
    this.#message.hidden = text === undefined;
  }
}
