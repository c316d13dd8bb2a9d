// A PNG of the view, at any size.

import { MAX_SIDE_PX } from '../../ocean/canvas-size.ts';
import { formNumber, numberIn } from '../shell/number-entry.ts';
import type { Workspace } from '../workspace.ts';
import { exportForm, qualityOf } from './form.ts';

export function pictureForm(workspace: Workspace): HTMLElement {
  const side = (css: number) =>
    formNumber(Math.min(MAX_SIDE_PX, Math.round(css * devicePixelRatio)), { min: 1, max: MAX_SIDE_PX, step: 1 });
  const [width, height] = [side(innerWidth), side(innerHeight)];
  return exportForm(workspace, {
    about: `The view as it is now, up to ${MAX_SIDE_PX} pixels a side. A wider picture shows more to the left and right.`,
    fields: { 'Width (pixels)': width, 'Height (pixels)': height },
    thing: 'picture',
    async produce() {
      const options = { width: numberIn(width), height: numberIn(height), quality: qualityOf(workspace) };
      return { contents: await workspace.ocean.screenshot(options), ending: '.png' };
    },
  });
}
