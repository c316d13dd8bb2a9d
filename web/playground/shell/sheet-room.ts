// On a phone a sheet covers the middle of the window, so the picture keeps to what is left above it.
import { byId } from './dom.ts';

/** The picture reaches this far under the sheet, behind its round corners. */
const TUCK_PX = 10;

/** Keeps `--sheet` at the height of the window that an open sheet takes. Only a phone's styles use it. */
export function measureSheets(): void {
  const [panel, drawer] = [byId('panel'), byId('drawer')];
  function measure() {
    const isPanelOpen = panel.querySelector('.content')?.checkVisibility();
    const sheet = drawer.hidden ? isPanelOpen && panel : drawer;
    const height = sheet ? innerHeight - sheet.getBoundingClientRect().top - TUCK_PX : 0;
    document.body.style.setProperty('--sheet', `${Math.round(height)}px`);
  }
  const resizes = new ResizeObserver(measure);
  for (const sheet of [panel, drawer]) resizes.observe(sheet);
}
