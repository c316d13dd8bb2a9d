// An imported mesh as a new object of the scene: its names, its assets and its place.
import type { Scene } from '../../generated/scene.d.ts';
import type { Draft, Viewer } from '../../generated/spindrift.js';
import { assetPointer } from '../assets.ts';
import { firstOcean } from '../authored.ts';
import type { Camera, ObjectState, Vector, WaterSample } from '../types.ts';
import { type ImportedMesh, READING } from './files.ts';

/** A mesh is put no farther from the camera than this many of its lengths, and no nearer than the second. */
const FARTHEST = 12;
const NEAREST = 1.5;
const SPOTS = 96;

/** Half the length of a wooden boat of this mass, since an object does not report its size. */
const roughRadius = (mass: number) => 0.17 * Math.cbrt(mass);

/** The file's name without its extension, numbered if an object or an asset has it already. */
export function freeId({ objects = [], assets = {} }: Scene, fileName: string): string {
  const stemOf = (name: string) => name.replace(/(\.\w+)(\.gz)?$/i, '');
  const stem = stemOf(fileName).replace(/[^\p{L}\p{N}_-]+/gu, '-') || 'mesh';
  const taken = new Set([...objects.map(({ id }) => id), ...Object.keys(assets).map(stemOf)]);
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  return id;
}

/** Returns the edit that adds the mesh, with its middle at `place`. */
export function meshAdder(mesh: ImportedMesh, id: string, place: Vector, length?: number): (draft: Draft) => void {
  const { units, up, bounds, files, model } = mesh;
  const asset = id + (/\.(glb|gltf|obj|stl)(?=(\.gz)?$)/i.exec(files[0].name)?.[0].toLowerCase() ?? '');
  const [least, greatest] = bounds;
  const middle = (axis: number) => ((least[axis] ?? 0) + (greatest[axis] ?? 0)) / 2;
  const position = place.map((value, axis) => Number((value - middle(axis)).toFixed(3)));
  return (draft) => {
    for (const [index, { name, data }] of files.entries()) {
      draft.set(assetPointer(index === 0 ? asset : `${asset}/${name.replace(/^.*\//, '')}`), `{"data":"${data}"}`);
    }
    draft.set(
      '/objects/-',
      JSON.stringify({ id, shape: { type: 'mesh', asset, units, up, length, reading: READING }, position }),
    );
    draft.supply(model);
  };
}

/** Ground points in view, the best first: below the camera's target, or as near to it as leaves the mesh a fair size. */
function spotsInView({ position: [x, , z], target }: Camera, size: number, height: number): [number, number][] {
  const reach = Math.hypot(target[0] - x, target[2] - z);
  const [east, south] = reach > 0 ? [(target[0] - x) / reach, (target[2] - z) / reach] : [0, -1];
  // Nearer than this, the water is below the bottom of the picture.
  const inPicture = Math.min(reach, 1.8 * height);
  const distance = Math.max(Math.min(reach, FARTHEST * size), inPicture, NEAREST * size - height);
  const spacing = Math.max(size / 2, distance / 16);
  return Array.from({ length: SPOTS }, (_, index) => {
    // A sunflower's spiral, which fills a disc evenly from its middle.
    const [radius, angle] = [spacing * Math.sqrt(index), 2.4 * index];
    return [x + east * distance + radius * Math.cos(angle), z + south * distance + radius * Math.sin(angle)];
  });
}

/** Where the middle of a mesh goes: in view, on water deep enough for it, and clear of other objects. */
export async function findPlace(
  viewer: Viewer,
  scene: Scene,
  camera: Camera,
  { bounds: [least, greatest], id }: { bounds: [Vector, Vector]; id?: string },
): Promise<Vector> {
  const [width, tall, length] = greatest.map((value, axis) => value - (least[axis] ?? 0)) as Vector;
  const size = Math.max(width, tall, length);
  const level = firstOcean(scene)?.level ?? 0;
  const spots = spotsInView(camera, size, Math.abs(camera.position[1] - level));
  const answers = await Promise.all([viewer.sampleWater(Float64Array.from(spots.flat())), viewer.objects()]);
  const samples: WaterSample[] = JSON.parse(answers[0]);
  const others = (JSON.parse(answers[1]) as ObjectState[]).filter((other) => other.id !== id);

  const rated = spots.map(([x, z], index) => {
    const { water, height, depth } = samples[index] as WaterSample;
    const isClear = others.every(({ position, centerOfBuoyancy, mass }) => {
      const [otherX, , otherZ] = centerOfBuoyancy ?? position;
      return Math.hypot(otherX - x, otherZ - z) > size / 2 + roughRadius(mass);
    });
    const floats = water !== null && depth > tall / 2;
    const y = Math.max(water === null ? level : height, viewer.clearance(x, z) + tall / 2);
    return { place: [x, y, z] as Vector, merit: 2 * Number(floats) + Number(isClear) };
  });
  return rated.reduce((best, next) => (next.merit > best.merit ? next : best)).place;
}
