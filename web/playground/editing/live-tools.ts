// The tools that act on the water, which `offer.ts` fetches as one file.
import './editing.css';

export { brushBed } from './bed/brush.ts';
export { touchWater } from './strokes/finger.ts';
export { drawWall } from './wall.ts';
