// The graph editor's entry point. It is loaded on first use, and keeps its drafts while it is closed.
import '@xyflow/react/base.css';
import './editor.css';
import { createRoot } from 'react-dom/client';
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { Draft } from './draft.ts';
import { DraftStore } from './draft-store.ts';
import { ownerIn, type Place, placesIn, usesGraph } from './places.ts';
import { Editor } from './view/editor.tsx';

const container = document.querySelector('#graph-editor') as HTMLElement;
const button = document.querySelector('#graph') as HTMLElement;
const root = createRoot(container, { onUncaughtError: notice.error });
const drafts = new Map<Place['key'], Draft>();
let places: ReturnType<typeof placesIn>;
let chosen: Place | undefined;

const placeWith = (key?: string) => places.find((place) => place.key === key);
const placeAt = (owner?: string) => places.find((place) => owner !== undefined && place.owner === owner);

/** Opens the editor on the `graph` of the object at `owner`; by default, on the last one edited, or else the first. */
export function showEditor(ocean: Ocean, owner?: string): void {
  function render(): void {
    if (container.hidden) return;
    // A water body that has been renamed is still where it was.
    const place = placeWith(chosen?.key) ?? placeAt(chosen?.owner) ?? places[0];
    const draft = drafts.get(place.key) ?? new Draft(ocean, place, render);
    chosen = place;
    drafts.set(place.key, draft);
    root.render(<Editor draft={draft} places={places} onChoose={choose} onClose={hideEditor} />);
  }

  function choose(place: Place | undefined): void {
    chosen = place;
    render();
  }

  function updatePlaces(): void {
    places = placesIn(ocean);
    for (const [key, draft] of drafts) {
      const place = placeWith(key);
      if (place) draft.place = place;
      else {
        draft.dispose();
        drafts.delete(key);
      }
    }
    // After the drafts, which listen later.
    queueMicrotask(render);
  }

  if (!places) ocean.addEventListener('change', updatePlaces);
  updatePlaces();
  container.hidden = false;
  button.ariaExpanded = 'true';
  container.focus();
  const scene = ocean.getScene({ data: false });
  const first = places.find((place) => usesGraph(ownerIn(scene, place)));
  const unfinished = places.find(({ key }) => DraftStore.of(ocean).all[key]?.graph);
  choose(placeAt(owner) ?? chosen ?? unfinished ?? first);
}

export function hideEditor(): void {
  container.hidden = true;
  button.ariaExpanded = 'false';
  root.render(null);
  button.focus();
}
