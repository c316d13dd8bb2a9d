// The viewer alone. Its address takes what the element takes as attributes.
import { make, reducedMotion } from '../element/dom.ts';
import { Extras } from '../element/extras.ts';
import { View } from '../element/view.ts';
import { openPage } from './open-page.ts';

const query = new URLSearchParams(location.search);
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const slot = make('slot');
const view = new View(canvas.parentElement as HTMLElement, slot);
slot.assign(canvas);
canvas.ariaLabel = query.get('alt') ?? canvas.ariaLabel;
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
document.body.classList.toggle('postered', query.has('poster'));
view.update({ poster: query.get('poster'), isNear: true });

openPage().then((ocean) => {
  if (!ocean) return;
  setPaused(isPaused);
  for (const type of ['play', 'pause']) ocean.addEventListener(type, () => setPaused(ocean.paused));
  ocean.addEventListener('frame', () => view.update({ isDrawn: true }), { once: true });
  ocean.addEventListener('error', ({ detail }) => {
    if (detail.code !== 'device-lost') return;
    extras.detach();
    view.update({ isDrawn: false });
  });
  extras.attach(ocean);
  return extras.update();
});
