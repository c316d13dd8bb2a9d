// All of the graph editor that the playground loads up front.
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';

const load = () => import('./mount.tsx');

/** `owner` is the JSON Pointer of the terrain or the waves whose graph to edit. */
export function openGraphEditor(ocean: Ocean, owner?: string): void {
  load().then(({ showEditor }) => showEditor(ocean, owner), notice.error);
}

export function mountGraphButton(ocean: Ocean, button: HTMLElement): void {
  button.addEventListener('click', () => {
    if (button.ariaExpanded === 'true') load().then(({ hideEditor }) => hideEditor());
    else openGraphEditor(ocean);
  });
}
