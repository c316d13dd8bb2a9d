// All that `offer.ts` fetches, as one file.
import './editing.css';

export { flyToSelection } from '../viewport/fly.ts';
export { editProfile } from './profile.ts';
export { mountHandles } from './selection.ts';
export { drawHole, drawLake, drawRiver } from './water/draw.ts';
