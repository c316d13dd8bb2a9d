// Add > Wall: a fixed object along a line, which stands on the bed and rises clear of the waves.
import { describeWaters } from '../../gauges/engine.ts';
import { listOf, mean, sum } from '../../gauges/numbers.ts';
import type { Part } from '../../generated/scene.d.ts';
import type { Ocean, Vector } from '../../index.ts';
import type { Projection } from '../../ocean/projection.ts';
import { add, clamp, toThousandths, unit } from '../../ocean/vectors.ts';
import { freeName } from '../panel/names.ts';
import type { Workspace } from '../workspace.ts';
import { between, lineThrough } from './handles/marks.ts';
import { groundDistance } from './water/course.ts';
import { ownersAt } from './water/land.ts';
import { sketch } from './water/sketch.ts';

/** The limits of a compound: its parts, a box's side, and how far a part may lie from the object's origin. */
const [MAX_PARTS, MAX_SIDE_M, MAX_OFFSET_M] = [64, 1000, 1000];
/** The thickness is this share of the length, within these bounds. */
const THICKNESS = { share: 1 / 30, least: 0.1, most: 8 };
/** A reflected sea has twice the height, and its highest crests then reach about 1.5 Hs. */
const CREST = 1.5;
/** No wave reaches so deep, and a wall in the open sea ends there. */
const MAX_DEPTH_M = 500;
const SOUNDINGS = 33;

/** The foot and the top of a length of wall. */
async function heightsOf(ocean: Ocean, from: Vector, to: Vector, thickness: number): Promise<[number, number]> {
  const points = listOf(SOUNDINGS, (index) => between(from, to, index / (SOUNDINGS - 1)));
  const ground = await ocean.sampleTerrain(points.map(([x, , z]) => [x, z]));
  const [waters, owners] = [describeWaters(ocean), ownersAt(ocean, [], points)];
  const spots = points.map(([, y], index) => {
    const owner = owners[index];
    const water = owner && waters[owner.index];
    const bed = ground[index]?.height ?? (owner && water ? owner.level - water.depth : y);
    const waves = Math.SQRT2 * Math.hypot(...(water?.trains ?? []).map(({ height }) => height));
    return { bed, crest: owner && bed < owner.level ? owner.level + CREST * waves : undefined };
  });
  const [beds, crests] = [spots.map(({ bed }) => bed), spots.flatMap(({ crest }) => crest ?? [])];
  // On dry land it stands as a dike does.
  const top = crests.length > 0 ? Math.max(...crests) + thickness / 2 : Math.max(...beds) + 2 * thickness;
  // Sunk a little, so that no water gets under it between the soundings.
  return [Math.max(Math.min(...beds) - thickness, top - MAX_DEPTH_M), top];
}

async function wallAlong(ocean: Ocean, places: Vector[]): Promise<{ position: Vector; parts: Part[] }> {
  const spans = places.slice(1).map((to, index): [Vector, Vector] => [places[index] as Vector, to]);
  const lengths = spans.map((span) => groundDistance(...span));
  const length = sum(lengths);
  const thickness = Number(clamp(THICKNESS.share * length, THICKNESS.least, THICKNESS.most).toPrecision(2));
  const middle = (axis: number) =>
    mean([Math.min, Math.max].map((end) => end(...places.map((place) => place[axis] ?? 0))));
  const position = [middle(0), 0, middle(2)].map(toThousandths) as Vector;
  const isTooLong = Math.max(...lengths) + thickness > MAX_SIDE_M;
  if (isTooLong || places.some((place) => groundDistance(place, position) > MAX_OFFSET_M))
    throw new Error(
      'A wall may be 2 km across, and under 1 km from one point to the next. Draw it from nearer, or in parts.',
    );

  const heights = await Promise.all(spans.map((span) => heightsOf(ocean, ...span, thickness)));
  position[1] = toThousandths(Math.max(...heights.map(([, top]) => top)));
  const part = ([from, to]: [Vector, Vector], index: number): Part => {
    const [foot = 0, top = 0] = heights[index] ?? [];
    const [x, , z] = unit(add(to, from, -1).with(1, 0) as Vector);
    const halfTurn = Math.atan2(-z, x) / 2;
    const center = between(from, to).with(1, (foot + top) / 2) as Vector;
    // Each reaches past its points, so that corners are closed.
    const size = [(lengths[index] ?? 0) + thickness, top - foot, thickness];
    return {
      shape: { type: 'box', size: size.map(toThousandths) as Vector },
      position: add(center, position, -1).map(toThousandths) as Vector,
      rotation: [0, Number(Math.sin(halfTurn).toFixed(5)) + 0, 0, Number(Math.cos(halfTurn).toFixed(5))],
    };
  };
  return { position, parts: spans.map(part) };
}

export async function drawWall(workspace: Workspace): Promise<void> {
  const preview = (view: Projection, places: Vector[]) => ({ edge: lineThrough(view, places) });
  const prompt = 'Click along the wall, from one end to the other.';
  const places = await sketch(workspace, { prompt, isClosed: false, preview, maxPlaces: MAX_PARTS + 1 });
  if (!places) return;
  const { position, parts } = await wallAlong(workspace.ocean, places);
  const { objects = [] } = workspace.scene;
  const wall = { id: freeName(objects, 'wall'), shape: { type: 'compound', parts }, material: 'concrete', position };
  if (await workspace.set('/objects/-', { ...wall, fixed: true })) workspace.select(`/objects/${objects.length}`);
}
