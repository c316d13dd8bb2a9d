// Small makers of elements. Text goes in as text, so a user's names never become markup.

import { make } from '../../element/dom.ts';

export { make };

export function makeSvg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function button(label: string, act: () => unknown, properties: Partial<Omit<HTMLButtonElement, 'part'>> = {}) {
  return make('button', { type: 'button', onclick: act, ...properties }, label);
}

/** `path` is SVG path data in a square of 20, which is stroked. */
export function iconButton(label: string, path: string, act: () => unknown): HTMLButtonElement {
  const icon = makeSvg('svg', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, makeSvg('path', { d: path }));
  return make('button', { type: 'button', className: 'icon', title: label, ariaLabel: label, onclick: act }, icon);
}

export const closeButton = (label: string, act: () => unknown) => iconButton(label, 'M5 5l10 10M15 5L5 15', act);

export const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

/** Hands the user a file. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
