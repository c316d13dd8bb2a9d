// Where a scene's assets come from, and the files that have come. They are kept until another scene is loaded, so that
// an edit fetches nothing twice, and Save needs no network.
import type { Downloaded } from './download.ts';

export interface FetchedFile extends Downloaded {
  /** The meshes, heightmaps and panoramas that it was read for, each with the file name by which it was asked for. */
  users: Map<string, string>;
  /** The files that it names and the scene does not list, by file name. Undefined for one that could not be had. */
  neighbours: Map<string, FetchedFile | undefined>;
}

export interface AssetSource {
  /** What relative addresses start from. */
  readonly baseUrl: string;
  /** By the whole address that the scene gives. */
  readonly files: Map<string, FetchedFile>;
}

export const assetSource = (baseUrl: string): AssetSource => ({ baseUrl, files: new Map() });
