// Turning dropped or opened files into scene data.
import { OceanError } from './errors.ts';
import { loadImporter } from './wasm.ts';

const MAX_FILE_BYTES = 256 * 2 ** 20;

export type Imported = { notes: string[] } & ({ kind: 'scene'; text: string } | { kind: 'spectrum'; sea: unknown[] });

export async function readFiles(files: readonly File[]): Promise<Imported> {
  if (files.length === 0 || !files.every((file) => typeof file?.arrayBuffer === 'function')) {
    throw new OceanError('invalid-argument', 'Expected a File, or a list of files that belong together.');
  }
  const huge = files.find((file) => file.size > MAX_FILE_BYTES);
  if (huge) throw new OceanError('limit', `${huge.name} is larger than the limit of 256 MB.`);
  const [importer, contents] = await Promise.all([loadImporter(), Promise.all(files.map(readBytes))]);
  const names = files.map((file) => file.name ?? 'file');
  return JSON.parse(importer.importFiles(names, contents));
}

async function readBytes(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new OceanError('unsupported-file', `${file.name} could not be read. If it is a folder, use the files in it.`);
  }
}

interface AuthoredWater {
  id?: string;
  type?: string;
  level?: number;
  waves?: { system?: string; sea?: unknown[] };
}

/** The little of a scene that the web layer has to understand. */
export interface AuthoredScene {
  water?: AuthoredWater[];
}

export function firstOcean(scene: AuthoredScene): AuthoredWater | undefined {
  return scene.water?.find(({ type = 'ocean' }) => type === 'ocean');
}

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
