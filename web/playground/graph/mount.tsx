// The graph editor's entry point. It is loaded on first use, and keeps its drafts while it is closed.
import '@xyflow/react/base.css';
import './editor.css';
import { createRoot } from 'react-dom/client';
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { Draft } from './draft.ts';
import { ownerIn, type Place, placesIn, usesGraph } from './places.ts';
import { Editor } from './view/editor.tsx';

const container = document.querySelector('#graph-editor') as HTMLElement;
const button = document.querySelector('#graph') as HTMLElement;
const root = createRoot(container, { onUncaughtError: notice.error });
const drafts = new Map<Place['owner'], Draft>();
let places: ReturnType<typeof placesIn>;
let chosen: Pick<Place, 'owner'> | undefined;

/** Opens the editor on the `graph` of the object at `owner`; by default, on the last one edited or the scene's first. */
export function showEditor(ocean: Ocean, owner?: string): void {
  function render(): void {
    if (container.hidden) return;
    const place = places.find((other) => other.owner === chosen?.owner) ?? places[0];
    const draft = drafts.get(place.owner) ?? new Draft(ocean, place, render);
    drafts.set(place.owner, draft);
    root.render(<Editor draft={draft} places={places} onChoose={choose} onClose={hideEditor} />);
  }

  function choose(place: Pick<Place, 'owner'>): void {
    chosen = place;
    render();
  }

  function followScene(): void {
    places = placesIn(ocean.getScene({ data: false }));
    // After the drafts, which listen later.
    queueMicrotask(render);
  }

  if (!places) ocean.addEventListener('change', followScene);
  followScene();
  container.hidden = false;
  button.ariaExpanded = 'true';
  container.focus();
  const scene = ocean.getScene({ data: false });
  const first = places.find((place) => usesGraph(ownerIn(scene, place)));
  choose(owner ? { owner } : (chosen ?? first ?? { owner: '/terrain' }));
}

export function hideEditor(): void {
  container.hidden = true;
  button.ariaExpanded = 'false';
  root.render(null);
  button.focus();
}
