import { isTextBox } from './focus.ts';

/** Makes what is being typed take effect, as leaving its box does. The keyboard keeps its place. */
export function commitTyping(): void {
  const box = document.activeElement;
  if (!(box instanceof HTMLElement && isTextBox(box))) return;
  box.blur();
  box.focus();
}
