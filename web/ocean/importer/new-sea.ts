// Imported waves as the scene's sea.
import { SPECTRAL_WAVES_DEFAULTS } from '../../generated/defaults.ts';
import type { Scene } from '../../generated/scene.d.ts';
import { type AuthoredScene, firstOcean } from '../authored.ts';
import type { BuoyRecord } from '../types.ts';

/** What a file gives a wave field, in one form or the other. The rest are the user's settings. */
const FORM = ['frequencies', 'densities', 'directions', 'spreads', 'height', 'period'];

/** Where in a sea the field is that a file gave: the measured one, or one that is among the file's records. */
export function importedField(fields: unknown[] = [], records: BuoyRecord[] = []): number {
  const measured = fields.findIndex((field) => 'frequencies' in Object(field));
  const isRecord = ({ height, period }: Partial<BuoyRecord>) =>
    records.some((record) => record.height === height && record.period === period);
  return measured < 0 ? fields.findIndex((field) => isRecord(Object(field))) : measured;
}

/** Puts another reading in the place of a field's. What was set on that field stays. */
export function withReading(field: unknown, reading: unknown): object {
  const settings = Object.entries(Object(field)).filter(([key]) => !FORM.includes(key));
  return { ...Object.fromEntries(settings), ...Object(reading) };
}

/** The JSON Pointer of the first ocean's `sea`. */
export const seaPointer = (scene: AuthoredScene): string =>
  `/water/${scene.water?.indexOf(firstOcean(scene) ?? {})}/waves/sea`;

/**
 * Gives the scene's first ocean this sea, making the ocean, or its waves spectral, if need be. If it is another record,
 * station or layout of a file, `reread` has that file's records, and what was added to the sea stays.
 */
export function applySea(
  scene: AuthoredScene & Pick<Scene, 'keyframes'>,
  imported: unknown[],
  reread: BuoyRecord[] | undefined,
): { id?: string; wasKeyed: boolean } {
  let ocean = firstOcean(scene);
  if (!ocean) {
    ocean = { type: 'ocean' };
    scene.water = [...(scene.water ?? []), ocean];
  }
  const drawsOnSea = ['spectral', 'fft'].includes(ocean.waves?.system ?? SPECTRAL_WAVES_DEFAULTS.system);
  const fields = ocean.waves?.sea ?? [];
  const index = reread ? importedField(fields, reread) : -1;
  const sea = index < 0 ? imported : fields.with(index, withReading(fields[index], imported[0]));
  ocean.waves = { system: 'spectral', ...(drawsOnSea && ocean.waves), sea };

  // Tracks of the old sea would overrule the new.
  const pointer = seaPointer(scene);
  const replaced = [...FORM, ...Object.keys(Object(imported[0]))].map((key) => `${pointer}/${index}/${key}/`);
  const isStale = (target = '') => (index < 0 ? [`${pointer}/`] : replaced).some((x) => `${target}/`.startsWith(x));
  const { numbers: tracks = [], ...others } = scene.keyframes ?? {};
  const numbers = tracks.filter(({ target }) => !isStale(target));
  const left = { ...others, ...(numbers.length > 0 && { numbers }) };
  if (Object.keys(left).length > 0) scene.keyframes = left;
  else delete scene.keyframes;
  return { ...(ocean.id !== undefined && { id: ocean.id }), wasKeyed: numbers.length < tracks.length };
}
