// Marks and handles drawn over the picture, in layers of one SVG that follow the camera.
import type { Ocean } from '../../index.ts';
import { Projection } from '../../ocean/projection.ts';
import { byId, makeSvg } from '../shell/dom.ts';

export const canvas = document.querySelector('canvas') as HTMLCanvasElement;

export const projectionOf = (ocean: Ocean) => new Projection(ocean.getCamera(), canvas.getBoundingClientRect());

/** `place` runs with every frame until `signal` aborts. Only what has the class `handle` takes the pointer. */
export function addLayer(ocean: Ocean, place: (view: Projection) => void, signal: AbortSignal): SVGGElement {
  const layer = byId('overlay').appendChild(makeSvg('g'));
  const follow = () => signal.aborted || place(projectionOf(ocean));
  ocean.addEventListener('frame', follow, { signal });
  signal.addEventListener('abort', () => layer.remove());
  queueMicrotask(follow);
  return layer;
}
