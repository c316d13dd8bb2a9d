// A staff in the picture for each of the scene's gauges.
import { describeWaters, readWaterNow } from '../../../gauges/engine.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { makeSvg } from '../../shell/dom.ts';
import { paced } from '../../shell/paced.ts';
import { addLayer, projectionOf } from '../../viewport/overlay.ts';
import type { Workspace } from '../../workspace.ts';
import { gaugesOf } from './scene.ts';
import '../instruments.css';

/** In pixels, up from the still water. */
const STAFF = 'M-8 0a8 3 0 1 0 16 0a8 3 0 1 0-16 0M0 0v-30h6M0-20h4M0-10h6';

export function markGauges(workspace: Workspace): void {
  const { ocean } = workspace;
  const { signal } = new AbortController();
  let marks: { element: SVGElement; foot: Vector }[] = [];
  const place = (view: Projection) => {
    for (const { element, foot } of marks) {
      const { x, y, depth } = view.project(foot);
      element.setAttribute('visibility', depth > 0 ? 'visible' : 'hidden');
      if (depth > 0) element.setAttribute('transform', `translate(${x} ${y})`);
    }
  };
  const layer = addLayer(ocean, place, signal);
  layer.ariaHidden = 'true';

  async function stand() {
    const gauges = gaugesOf(workspace);
    const points = gauges.map(({ position }) => position);
    const [waters, readings] =
      points.length > 0 ? [describeWaters(ocean), await readWaterNow(ocean, points)] : [[], []];
    marks = gauges.map(({ id, position: [x, z] }, index) => {
      const { water = -1, height = 0 } = readings[index] ?? {};
      const parts = [makeSvg('path', { d: STAFF }), makeSvg('text', { y: -37 }, id)];
      return {
        element: makeSvg('g', { class: 'instrument-mark' }, ...parts),
        foot: [x, waters[water]?.level ?? height, z],
      };
    });
    layer.replaceChildren(...marks.map(({ element }) => element));
    place(projectionOf(ocean));
  }
  const refresh = paced(stand, 100, signal);
  workspace.addEventListener('change', refresh);
  refresh();
}
