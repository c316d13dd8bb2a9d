// An imported spectrum as the scene's sea.
import { type AuthoredScene, firstOcean } from '../authored.ts';

/** Gives the scene's first ocean this sea, making the ocean, or its waves spectral, if need be. Returns its id. */
export function applySea(scene: AuthoredScene, sea: unknown[]): string | undefined {
  let ocean = firstOcean(scene);
  if (!ocean) {
    ocean = { type: 'ocean' };
    scene.water = [...(scene.water ?? []), ocean];
  }
  const drawsOnSea = ['spectral', 'fft'].includes(ocean.waves?.system ?? 'spectral');
  ocean.waves = { system: 'spectral', ...(drawsOnSea && ocean.waves), sea };
  return ocean.id;
}
