// An imported mesh as a new object of the scene: its names, its assets, its weight and its place.
import type { Scene } from '../../generated/scene.d.ts';
import type { Draft } from '../../generated/spindrift.js';
import { assetPointer } from '../assets.ts';
import { type Hull, readHull } from '../hull/hull.ts';
import { Upright } from '../hull/loading.ts';
import { type Berth, positionAt } from './berth.ts';
import { type ImportedMesh, READING } from './files.ts';

/** The file's name without its extension, numbered if an object or an asset has it already. */
export function freeId({ objects = [], assets = {} }: Scene, fileName: string): string {
  const stemOf = (name: string) => name.replace(/(\.\w+)(\.gz)?$/i, '');
  const stem = stemOf(fileName).replace(/[^\p{L}\p{N}_-]+/gu, '-') || 'mesh';
  const taken = new Set([...objects.map(({ id }) => id), ...Object.keys(assets).map(stemOf)]);
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  return id;
}

interface Arrival {
  id: string;
  /** The number of objects before it. */
  index: number;
  berth: Berth;
  length: number | undefined;
}

const spell = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** Adds the mesh afloat at its berth, and returns notes on that. */
export function addMesh(draft: Draft, mesh: ImportedMesh, { id, index, berth, length }: Arrival): string[] {
  const { shape: read, bounds, files, model, boat } = mesh;
  const asset = id + (/\.(glb|gltf|obj|stl|ply|3mf|gdf)(?=(\.gz)?$)/i.exec(files[0].name)?.[0].toLowerCase() ?? '');
  for (const [index, { name, data }] of files.entries()) {
    draft.set(assetPointer(index === 0 ? asset : `${asset}/${name.replace(/^.*\//, '')}`), `{"data":"${data}"}`);
  }
  const { units, up, bow, mirror } = read;
  const shape = {
    type: 'mesh',
    asset,
    units,
    up,
    ...(bow && { bow }),
    ...(mirror && { mirror }),
    length,
    reading: READING,
  };
  draft.set('/objects/-', JSON.stringify({ id, shape }));
  draft.supply(model);

  const upright = new Upright(readHull(draft, index) as Hull, berth.density);
  const loading = boat === 'surely' || (boat && !upright.isStable) ? upright.loading() : undefined;
  const fields = { ...loading, position: positionAt(berth, bounds, upright, loading?.mass) };
  for (const [name, value] of Object.entries(fields)) draft.set(`/objects/${index}/${name}`, JSON.stringify(value));
  if (!loading) return [];
  const [draught, height] = [upright.waterline(loading.mass), loading.centerOfMass[1]].map((y) =>
    spell(y - upright.keel),
  );
  return [
    `It looks like a boat, so it was given a mass of ${spell(loading.mass)} kg with its centre ${height} m above the ` +
      `keel. That floats it upright at a draft of ${draught} m.`,
  ];
}
