// What the playground shows where it cannot run: the reason, and then the gallery as stills.
import { byId, make } from '../shell/dom.ts';
import { toLabel } from '../words.ts';
import { galleryNames, thumbnailOf } from './thumbnails.ts';
import './stills.css';

export function showStills(): void {
  const stills = galleryNames.map((name) =>
    make('figure', {}, ...thumbnailOf(name), make('figcaption', {}, toLabel(name))),
  );
  const about = 'These are stills of its presets. Where it runs, each is a live sea that you can edit and share.';
  const manual = make('a', { href: 'manual/gallery.html' }, 'The manual has larger pictures.');
  const gallery = make('div', { id: 'stills' }, make('h1', {}, 'Spindrift'), make('p', {}, `${about} `, manual));
  gallery.append(make('div', {}, ...stills));
  document.querySelector('main')?.replaceChildren(byId('notice'), gallery);
}
