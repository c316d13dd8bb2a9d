// Turning dropped or opened files into scene data.
import { MAX_FILE_BYTES, tooLarge } from '../download.ts';
import { OceanError } from '../errors.ts';
import type { ImportOptions, MeshAxis, MeshUnits, SpectrumDetails, Vector } from '../types.ts';
import type { Watcher } from '../watcher.ts';
import { withImporter } from './run.ts';

/** The rules that an import reads by. Its scene may be of an older version, so they are written beside the file's use. */
export const READING = 2;

interface EncodedFile {
  name: string;
  /** Base64. */
  data: string;
}

interface ImportedAsset {
  /** Its own file, and then those that it uses. */
  files: [EncodedFile, ...EncodedFile[]];
  bounds: [least: Vector, greatest: Vector];
  /** What the engine takes: a mesh's model, heights or a panorama. */
  model: Uint8Array;
}

export interface ImportedMesh extends ImportedAsset {
  kind: 'mesh';
  shape: { units: MeshUnits; up: MeshAxis; bow: MeshAxis | null; mirror: boolean };
  otherUnits: MeshUnits | null;
  /** Whether it looks like one. */
  boat: 'surely' | 'perhaps' | null;
}

export interface ImportedHeightmap extends ImportedAsset {
  kind: 'heightmap';
  waterLevel: number;
  cell: number;
  heightUnit: number | null;
}

export interface ImportedSky extends Omit<ImportedAsset, 'bounds'> {
  kind: 'environment';
}

export type Imported = { notes: string[] } & (
  | { kind: 'scene'; text: string }
  | ({ kind: 'spectrum'; sea: unknown[] } & SpectrumDetails)
  | ImportedMesh
  | ImportedHeightmap
  | ImportedSky
);

export async function readFiles(files: readonly File[], options: ImportOptions, watcher: Watcher): Promise<Imported> {
  if (files.length === 0 || !files.every((file) => typeof file?.arrayBuffer === 'function')) {
    throw new OceanError('invalid-argument', 'Expected a File, or a list of files that belong together.');
  }
  const huge = files.find((file) => file.size > MAX_FILE_BYTES);
  if (huge) throw tooLarge(huge.name);
  const names = files.map(({ name }) => name ?? 'file');
  const record = options.record === undefined ? undefined : Math.round(new Date(options.record).getTime() / 60_000);
  const { found, model, data } = await withImporter(names[0] as string, watcher, async (call) => {
    for (const [index, file] of files.entries()) await call('keep', names[index] as string, await readBytes(file));
    return call('import', JSON.stringify({ ...options, record }));
  });
  if (!found.files) return found as Imported;
  const used = found.files.map((file, index) => ({ name: names[file], data: data[index] }));
  return { ...found, model, files: used } as Imported;
}

async function readBytes(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new OceanError('unsupported-file', `${file.name} could not be read. If it is a folder, use the files in it.`);
  }
}
