// Small makers of elements. Text goes in as text, so a user's names never become markup.

type Child = Node | string;

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function makeSvg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function button(label: string, act: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  return make('button', { type: 'button', onclick: act, ...properties }, label);
}

/** `path` is SVG path data in a square of 20, which is stroked. */
export function iconButton(label: string, path: string, act: () => unknown): HTMLButtonElement {
  const icon = makeSvg('svg', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, makeSvg('path', { d: path }));
  return make('button', { type: 'button', className: 'icon', title: label, ariaLabel: label, onclick: act }, icon);
}

export const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

/** Hands the user a file. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
