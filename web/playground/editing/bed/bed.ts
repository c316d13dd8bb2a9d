// What a stroke of the brush works on, for each kind of terrain.
import { describeWaters } from '../../../gauges/engine.ts';
import type { Graph, GridTerrain, Terrain } from '../../../generated/scene.d.ts';
import type { GroundPoint, Ocean } from '../../../index.ts';
import { clamp, toThousandths } from '../../../ocean/vectors.ts';
import type { Workspace } from '../../workspace.ts';
import { ownersAt } from '../water/land.ts';
import { layersOf, withLayer } from './graph-layer.ts';
import {
  covering,
  type HeightAt,
  type Lattice,
  latticeAbout,
  latticeOf,
  MAX_HEIGHTS,
  refined,
  rowsOf,
} from './lattice.ts';

/** Cells in the brush's radius: what a new lattice has, and the least that an old one may. */
const CELLS = { wanted: 4, least: 2.5, most: 16 };
const MIN_CELL_M = 1 / 64;
/** A new bed reaches this many cells each way, and a new layer of a graph this many. */
const REACH = { bed: 40, layer: 16 };
/** A new bed is as deep as the brush's radius, and at least so many wave heights, so that nothing breaks on it yet. */
const WAVE_HEIGHTS = 3;
const BANK_M = 0.5;
/** A heightmap with more samples each way is too large to keep in a scene as numbers. */
export const MAX_COPIED_SIDE = 1025;

export interface Bed {
  lattice: Lattice;
  /** What the lattice gets where it grows. */
  outside: HeightAt;
  terrainWith(lattice: Lattice): Terrain;
  /** Whether a stroke may run off the lattice. A graph's layer must stay 0 at its edge. */
  hasOpenEdge: boolean;
  /** What the user should know of how the scene changes. */
  note?: string | undefined;
}

const cellFor = (radius: number) => Math.max(MIN_CELL_M, 2 ** Math.round(Math.log2(radius / CELLS.wanted)));

function gridBed(ocean: Ocean, coarse: Lattice, radius: number, note?: string): Bed {
  let parts = 1;
  const countWith = (split: number) => ((coarse.columns - 1) * split + 1) * ((rowsOf(coarse) - 1) * split + 1);
  // Half of the room is left for it to grow in.
  const canSplit = () => countWith(2 * parts) <= MAX_HEIGHTS / 2 && coarse.cell / (2 * parts) >= MIN_CELL_M;
  while ((radius * parts) / coarse.cell < CELLS.least && canSplit()) parts *= 2;
  return {
    lattice: parts > 1 ? refined(coarse, parts) : coarse,
    outside: (x, z) => ocean.engine.clearance(x, z),
    terrainWith: (lattice) => ({ type: 'grid', ...lattice }),
    hasOpenEdge: true,
    note,
  };
}

/** Flat, and near enough to the surface for waves to feel it. Where there is no water it is a low bank. */
function newBed(ocean: Ocean, point: GroundPoint, radius: number): Bed {
  const waters = describeWaters(ocean);
  const [owner] = ownersAt(ocean, [], [[point[0], 0, point[1]]]);
  const waves = Math.SQRT2 * Math.hypot(...(waters[owner?.index ?? 0]?.trains ?? []).map(({ height }) => height));
  const shelf = Math.ceil(Math.max(radius, WAVE_HEIGHTS * waves));
  const depthOf = (index: number) => {
    const { depth = shelf } = waters[index] ?? {};
    return depth <= 2 * shelf ? depth : shelf;
  };
  const heightAt: HeightAt = (x, z) => {
    const [here] = ownersAt(ocean, [], [[x, 0, z]]);
    if (!here || waters[here.index]?.level === null) return ((here ?? owner)?.level ?? 0) + BANK_M;
    return here.level - depthOf(here.index);
  };
  const depth = owner ? `, ${toThousandths(depthOf(owner.index))} m deep,` : '';
  const lattice = latticeAbout(point, cellFor(radius), REACH.bed, heightAt);
  const note = `The scene had no bed, so a flat one${depth} was laid around the stroke.`;
  return { ...gridBed(ocean, lattice, radius, note), outside: heightAt };
}

function graphBed(terrain: Terrain, graph: Graph, point: GroundPoint, radius: number): Bed {
  const outside = () => 0;
  const suits = ([, layer]: [string, Lattice]) =>
    radius / layer.cell === clamp(radius / layer.cell, CELLS.least, CELLS.most) &&
    (covering(layer, point, radius, outside)?.heights.length ?? Infinity) <= MAX_HEIGHTS / 4;
  const layers = layersOf(graph);
  const [id, lattice = latticeAbout(point, cellFor(radius), REACH.layer, outside)] = [...layers].find(suits) ?? [];
  return {
    lattice,
    outside,
    terrainWith: (lifts) => ({ ...terrain, graph: withLayer(graph, id, lifts) }) as Terrain,
    hasOpenEdge: false,
    note:
      layers.size === 0
        ? 'This land is a graph, so strokes are kept in a brushStrokes node before its output.'
        : undefined,
  };
}

/** The heightmap as a lattice. One that is too large is thinned if `mayThin`, and is otherwise undefined. */
export function copyOfHeightmap(ocean: Ocean, mayThin: boolean): Lattice | undefined {
  const numbers = ocean.engine.heightmapGrid(MAX_COPIED_SIDE ** 2);
  const [columns = 2, rows = 2, cell = 1] = numbers;
  const origin: Lattice['origin'] = [(-cell * (columns - 1)) / 2, (-cell * (rows - 1)) / 2];
  if (numbers.length > 3) return { origin, cell, columns, heights: Array.from(numbers.subarray(3), toThousandths) };
  if (!mayThin) return undefined;
  const stride = Math.ceil((Math.max(columns, rows) - 1) / (MAX_COPIED_SIDE - 1));
  const thinned = (count: number) => Math.ceil((count - 1) / stride) + 1;
  return latticeOf(origin, cell * stride, [thinned(columns), thinned(rows)], (x, z) => ocean.engine.clearance(x, z));
}

export const TOO_LARGE = `This heightmap has more than ${MAX_COPIED_SIDE} by ${MAX_COPIED_SIDE} samples, which is too many to shape by hand.`;

/** For a stroke that starts at `point`. */
export function bedOf({ ocean, scene: { terrain } }: Workspace, point: GroundPoint, radius: number): Bed {
  if (terrain?.type === 'graph')
    return graphBed(terrain, terrain.graph ?? (ocean.resolved.at('/terrain/graph') as Graph), point, radius);
  if (terrain?.type === 'heightmap') {
    const copy = copyOfHeightmap(ocean, false);
    if (!copy) throw new Error(TOO_LARGE);
    return gridBed(
      ocean,
      copy,
      radius,
      'The heightmap is now a grid of the same heights. Its file is still under Files.',
    );
  }
  const { heights = [] } = (terrain ?? {}) as GridTerrain;
  if (heights.length === 0) return newBed(ocean, point, radius);
  const [origin, cell, columns] = ['origin', 'cell', 'columns'].map((key) => ocean.resolved.at(`/terrain/${key}`));
  return gridBed(ocean, { origin, cell, columns, heights } as Lattice, radius);
}
