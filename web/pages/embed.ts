// The viewer alone. Its address takes what the element takes as attributes.

import { make, reducedMotion } from '../element/dom.ts';
import { Extras } from '../element/extras.ts';
import { DEFAULT_ALT, View } from '../element/view.ts';
import { parseUrl } from '../ocean/url.ts';
import { notice } from './notice.ts';
import { onNavigation, openAddress, openPage } from './open-page.ts';
import { askPermission, guardFetches, needsPermission } from './permission.ts';

// In a frame, the scene is the choice of the page's author. Alone, this page is a link that anyone may have sent.
if (window.parent === window) guardFetches();

const query = new URLSearchParams(location.search);
// A picture is too long to send to a server, so it may follow the link, with its words.
const afterLink = new URLSearchParams(location.hash.slice(1));
const [alt, posterText] = ['alt', 'poster'].map((name) => query.get(name) ?? afterLink.get(name));
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const slot = make('slot');
const view = new View(canvas.parentElement as HTMLElement, slot);
slot.assign(canvas);
canvas.ariaLabel = alt ?? canvas.ariaLabel;
// The view shows each mistake, and a frame has nobody else to tell.
const extras = new Extras(view, { read: (name) => query.get(name), labelChildren: () => [], onError() {} });

let isPaused = false;
function setPaused(paused: boolean): void {
  isPaused = paused;
  view.update({ isPaused });
  if (paused) window.ocean?.pause();
  else window.ocean?.play();
}

const motion = reducedMotion();
motion.onchange = () => motion.matches && setPaused(true);
view.playButton.onclick = () => setPaused(!isPaused);
setPaused(query.has('paused') || motion.matches);

const poster = posterText ? parseUrl(posterText, location.href) : null;
const showPoster = () => view.update({ poster: poster?.href ?? null });
view.update({ isNear: true });
if (poster && !needsPermission(poster)) showPoster();

/** With no ocean, the poster is worth a question. The words show if it is refused or broken. */
function showStandIn(): void {
  view.update({ alt: alt || DEFAULT_ALT, hasFailed: true });
  if (poster && needsPermission(poster)) askPermission(poster).then(showPoster, () => {});
}

openPage({ onlyShows: true }).then((page) => {
  if (!page) return showStandIn();
  const { ocean } = page;
  onNavigation((signal) => openAddress(ocean, signal).then(() => signal.aborted || notice.clear()));
  setPaused(isPaused);
  for (const type of ['play', 'pause']) ocean.addEventListener(type, () => setPaused(ocean.paused));
  let hasFailed = false;
  // Only when the GPU is through with the frame is it known to have been drawn.
  const reveal = () => ocean.engine.finished().then(() => hasFailed || view.update({ isDrawn: true }));
  ocean.addEventListener('frame', reveal, { once: true });
  ocean.addEventListener('error', ({ detail }) => {
    if (detail.code !== 'device-lost' && detail.code !== 'gpu-error') return;
    hasFailed = true;
    extras.detach();
    view.update({ isDrawn: false });
    showStandIn();
  });
  extras.attach(ocean);
  return extras.update();
});
