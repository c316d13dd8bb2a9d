// The presets as pictures to pick from. The sea stays in view while they are tried.
import { type Ocean, presetNames } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import { toLabel } from '../words.ts';
import './gallery.css';

const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', { query: '?url', import: 'default', eager: true });
/** From the everyday to the strange. Any other preset follows these. */
const ORDER = ['island', 'open-sea', 'sunset', 'storm', 'surf', 'river', 'harbour', 'crates', 'underwater'];

/** `shown.name` is the preset on screen, which the caller empties after any change. */
export function showGallery(ocean: Ocean, opener: HTMLElement, shown: { name: string }): void {
  const { body, signal } = openDrawer('Presets');
  const names = new Set([...ORDER.filter((name) => presetNames.includes(name)), ...presetNames]);
  const tiles = [...names].map((name) => {
    const src = THUMBNAILS[`./thumbnails/${name}.webp`];
    const picture = src ? [make('img', { loading: 'lazy', alt: '', width: 320, height: 180, src })] : [];
    const tile = make('button', { type: 'button', value: name }, ...picture, toLabel(name));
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
