// An imported heightmap keeps its true size and height, which may leave it far above the sea and the camera inside it.
import type { Ocean, Vector } from '../index.ts';

/** The camera looks north from this far above the horizontal, in radians. */
const PITCH = 0.5;
/** Leaves some sea around the land, and room for the panel. */
const MARGIN = 1.4;

/** Brings the first ocean to a level and the land into view. */
export async function showTerrain(ocean: Ocean, [least, greatest]: [Vector, Vector], level: number): Promise<void> {
  const sea = ocean.resolved.firstOcean;
  const { fov } = ocean.getCamera();
  const [width, tall, length] = greatest.map((value, axis) => value - (least[axis] ?? 0)) as Vector;
  const halfView = Math.tan((fov * Math.PI) / 360);
  const across = width / 2 / (halfView * (innerWidth / innerHeight || 1));
  const upward = (length * Math.sin(PITCH) + tall) / 2 / halfView;
  const distance = MARGIN * Math.max(across, upward) + (length / 2) * Math.cos(PITCH);
  const middle = Math.max(sea < 0 ? least[1] : level, least[1] + tall / 4);
  const position = [0, middle + distance * Math.sin(PITCH), distance * Math.cos(PITCH)].map(Math.ceil);
  await Promise.all([
    sea < 0 || ocean.set(`/water/${sea}/level`, level),
    ocean.set('/camera', { position, target: [0, Math.round(middle), 0], fov }),
  ]);
}
