// Correcting a mesh's units, size and up axis.
import type { MeshShape } from '../../generated/scene.d.ts';
import type { MeshDescription, Vector } from '../../index.ts';
import { findPlace } from '../../ocean/importer/new-mesh.ts';
import { add } from '../../ocean/vectors.ts';
import { showIn } from '../shell/focus.ts';
import { sceneNumber } from '../shell/number-entry.ts';
import { choice, describeSize, type Review, type Reviewing, rounded, row, sizeOf } from './controls.ts';

const UNITS = { m: 'Metres', cm: 'Centimetres', mm: 'Millimetres', in: 'Inches', ft: 'Feet' };
const AXES = { y: 'Y', z: 'Z' };
/** A mesh whose size changes by more than this would be lost in the distance, or fill the picture. */
const MOST_GROWTH_IN_PLACE = 2;

export function reviewMesh({ workspace, result: { id = '', notes }, correct }: Reviewing): Review {
  const { ocean } = workspace;

  function find() {
    const index = workspace.scene.objects?.findIndex((object) => object.id === id) ?? -1;
    const { shape, position = [0, 0, 0] } = workspace.scene.objects?.[index] ?? {};
    if (!shape || !('asset' in shape)) return undefined;
    const { bounds } = ocean.describeMesh(id) as MeshDescription;
    const middle = add(bounds[0], sizeOf(bounds), 0.5);
    const length = Math.max(...sizeOf(bounds));
    return { pointer: `/objects/${index}`, shape, position: position as Vector, bounds, middle, length };
  }

  const first = find();
  let placed = String(first?.position);

  /** The file's origin may lie far from the mesh, so the object moves to keep it in view, unless the user placed it. */
  async function reshape(changes: Partial<MeshShape>): Promise<void> {
    const before = find();
    if (!before) return;
    await ocean.set(`${before.pointer}/shape`, { ...before.shape, ...changes });
    const after = find();
    if (!after || String(before.position) !== placed) return;
    const growth = Math.max(after.length / before.length, before.length / after.length);
    const place =
      growth > MOST_GROWTH_IN_PLACE
        ? await findPlace(ocean.engine, workspace.scene, ocean.getCamera(), { bounds: after.bounds, id })
        : add(before.position, before.middle);
    const position = add(place, after.middle, -1).map((metres) => Number(metres.toFixed(3)));
    await ocean.set(`${after.pointer}/position`, position);
    placed = String(position);
  }

  const change = (changes: object) => correct(() => reshape(changes), { length: 'Longest side' });
  const units = choice(Object.entries(UNITS), (units) => change({ units, length: undefined }));
  const length = sceneNumber('m', (length) => change({ length }));
  const up = choice(Object.entries(AXES), (up) => change({ up }));

  return {
    controls: [row('Units of the file', units), row('Longest side (m)', length), row('Axis that points up', up)],
    show() {
      const now = find();
      if (!now) return undefined;
      units.value = now.shape.units ?? '';
      up.value = now.shape.up ?? '';
      showIn(length, rounded(now.length));
      const isCorrected = JSON.stringify(now.shape) !== JSON.stringify(first?.shape);
      return { summary: `${id} is ${describeSize(sizeOf(now.bounds))}`, notes, isCorrected };
    },
  };
}
