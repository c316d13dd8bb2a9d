// Turning dropped or opened files into scene data.
import { MAX_FILE_BYTES, tooLarge } from './assets.ts';
import { OceanError } from './errors.ts';
import type { ImportOptions, MeshOptions, Vector } from './types.ts';
import { loadImporter } from './wasm.ts';

interface EncodedFile {
  name: string;
  /** Base64. */
  data: string;
}

interface ImportedAsset {
  /** Its own file, and then those that it uses. */
  files: [EncodedFile, ...EncodedFile[]];
  bounds: [least: Vector, greatest: Vector];
  /** What the engine takes: a mesh's model, or heights. */
  model: Uint8Array;
}

export interface ImportedMesh extends ImportedAsset, Required<MeshOptions> {
  kind: 'mesh';
}

export interface ImportedHeightmap extends ImportedAsset {
  kind: 'heightmap';
  waterLevel: number;
}

export type Imported = { notes: string[] } & (
  | { kind: 'scene'; text: string }
  | { kind: 'spectrum'; sea: unknown[] }
  | ImportedMesh
  | ImportedHeightmap
);

export async function readFiles(files: readonly File[], options: ImportOptions): Promise<Imported> {
  if (files.length === 0 || !files.every((file) => typeof file?.arrayBuffer === 'function')) {
    throw new OceanError('invalid-argument', 'Expected a File, or a list of files that belong together.');
  }
  const huge = files.find((file) => file.size > MAX_FILE_BYTES);
  if (huge) throw tooLarge(huge.name);
  const read = async (file: File) => ({ name: file.name ?? 'file', bytes: await readBytes(file) });
  const [importer, contents] = await Promise.all([loadImporter(), Promise.all(files.map(read))]);
  const opened = new importer.Files();
  try {
    for (const { name, bytes } of contents) opened.add(name, bytes);
    const [json, model] = opened.import(JSON.stringify(options));
    const imported = JSON.parse(json);
    if (!imported.files) return imported;
    const used: typeof contents = imported.files.map((index: number) => contents[index]);
    return { ...imported, model, files: used.map(({ name, bytes }) => ({ name, data: importer.toBase64(bytes) })) };
  } finally {
    opened.free();
  }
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
