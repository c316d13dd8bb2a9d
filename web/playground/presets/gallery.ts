// The presets as pictures to pick from. The sea stays in view while they are tried.
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import { toLabel } from '../words.ts';
import { galleryNames, thumbnailOf } from './thumbnails.ts';
import './gallery.css';

/** `shown.name` is the preset on screen, which the caller empties after any change. */
export function showGallery(ocean: Ocean, opener: HTMLElement, shown: { name: string }): void {
  const { body, signal } = openDrawer('Presets');
  const tiles = galleryNames.map((name) => {
    const tile = make('button', { type: 'button', value: name }, ...thumbnailOf(name), toLabel(name));
    tile.addEventListener('click', () => load(tile));
    return tile;
  });

  function markShown() {
    for (const tile of tiles) tile.ariaCurrent = String(tile.value === shown.name);
  }

  async function load(tile: HTMLButtonElement) {
    tile.ariaBusy = 'true';
    try {
      await ocean.setScene(tile.value);
      notice.clear();
      shown.name = tile.value;
    } catch (error) {
      notice.error(error);
    }
    tile.ariaBusy = null;
    markShown();
  }

  markShown();
  ocean.addEventListener('change', markShown, { signal });
  opener.ariaExpanded = 'true';
  signal.addEventListener('abort', () => {
    opener.ariaExpanded = 'false';
  });
  body.append(make('div', { className: 'gallery' }, ...tiles));
}
