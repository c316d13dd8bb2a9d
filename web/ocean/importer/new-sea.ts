// An imported spectrum as the scene's sea.
import { type AuthoredScene, firstOcean } from '../authored.ts';

export const isMeasured = (field: unknown): boolean => 'frequencies' in Object(field);

/** Puts another reading in the place of the measured field. What was added to the sea, or set on that field, stays. */
function withReading(fields: unknown[], [reading]: unknown[]): unknown[] | undefined {
  const index = fields.findIndex(isMeasured);
  if (index < 0) return undefined;
  const { frequencies: _f, densities: _e, directions: _d, spreads: _s, ...settings } = Object(fields[index]);
  return fields.with(index, { ...settings, ...Object(reading) });
}

/**
 * Gives the scene's first ocean this sea, making the ocean, or its waves spectral, if need be. Returns its id.
 * `isReread` if the sea is another record of the same file, or other columns of it.
 */
export function applySea(scene: AuthoredScene, imported: unknown[], isReread: boolean): string | undefined {
  let ocean = firstOcean(scene);
  if (!ocean) {
    ocean = { type: 'ocean' };
    scene.water = [...(scene.water ?? []), ocean];
  }
  const drawsOnSea = ['spectral', 'fft'].includes(ocean.waves?.system ?? 'spectral');
  const sea = (isReread && withReading(ocean.waves?.sea ?? [], imported)) || imported;
  ocean.waves = { system: 'spectral', ...(drawsOnSea && ocean.waves), sea };
  return ocean.id;
}
