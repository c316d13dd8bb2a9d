// The water around what the camera looks at, as a mesh.

import type { GroundPoint, Ocean, Vector, WaterSample } from '../../index.ts';
import { formNumber, numberIn } from '../shell/number-entry.ts';
import type { Workspace } from '../workspace.ts';
import { choiceField, exportForm, type Job } from './form.ts';
import { toGlb, type WaterMesh } from './glb.ts';

/** Few enough that the page stays alive while their answers are read. */
const POINTS_AT_ONCE = 8192;

interface Patch {
  center: GroundPoint;
  size: number;
  cells: number;
}

/** Rows run south, and columns east. */
async function sampleGrid(ocean: Ocean, { center, size, cells }: Patch, { signal, report }: Job) {
  const side = cells + 1;
  const [heights, foam] = [new Float32Array(side * side), new Float32Array(side * side)];
  const offset = (line: number) => size * (line / cells - 0.5);
  const pointAt = (at: number): GroundPoint => [
    center[0] + offset(at % side),
    center[1] + offset(Math.floor(at / side)),
  ];
  let time: number | undefined;
  for (let first = 0; first < heights.length; first += POINTS_AT_ONCE) {
    signal.throwIfAborted();
    const length = Math.min(POINTS_AT_ONCE, heights.length - first);
    const samples = await ocean.sampleWater(Array.from({ length }, (_, index) => pointAt(first + index)));
    time ??= (samples[0] as WaterSample).time;
    if (samples[0]?.time !== time) throw new Error('Time moved on while the mesh was being made. Try again.');
    for (const [index, sample] of samples.entries()) {
      heights[first + index] = sample.water === null ? Number.NaN : sample.height;
      foam[first + index] = sample.foam;
    }
    report((first + length) / heights.length);
  }
  return { heights, foam, offset };
}

async function waterMesh(ocean: Ocean, patch: Patch, job: Job): Promise<WaterMesh> {
  const { heights, foam, offset } = await sampleGrid(ocean, patch, job);
  const { cells, size, center } = patch;
  const side = cells + 1;
  const heightAt = (column: number, row: number) =>
    column < 0 || column > cells ? Number.NaN : (heights[row * side + column] ?? Number.NaN);
  // From the mesh's own points, since the water's normals have ripples that fall between them. One-sided at an edge.
  const slope = (before: number, here: number, after: number) =>
    (((after - before) / 2 || after - here || here - before || 0) * cells) / size;

  const translation: Vector = [center[0], 0, center[1]];
  const mesh: WaterMesh = { translation, positions: [], normals: [], uvs: [], foam: [], indices: [] };
  const vertexOf = new Int32Array(heights.length).fill(-1);
  function vertex(at: number): number {
    if (vertexOf[at] !== -1) return vertexOf[at] as number;
    const [column, row] = [at % side, Math.floor(at / side)];
    const height = heightAt(column, row);
    const east = slope(heightAt(column - 1, row), height, heightAt(column + 1, row));
    const south = slope(heightAt(column, row - 1), height, heightAt(column, row + 1));
    const length = Math.hypot(east, 1, south);
    mesh.positions.push(offset(column), height, offset(row));
    mesh.normals.push(-east / length, 1 / length, -south / length);
    mesh.uvs.push(column / cells, row / cells);
    vertexOf[at] = mesh.foam.push(Math.max(0, Math.min(1, foam[at] as number))) - 1;
    return vertexOf[at] as number;
  }
  const addIfWet = (...corners: number[]) => {
    if (!corners.some((at) => Number.isNaN(heights[at]))) mesh.indices.push(...corners.map(vertex));
  };
  for (let row = 0; row < cells; row++) {
    for (let at = row * side; at < row * side + cells; at++) {
      addIfWet(at, at + side, at + 1);
      addIfWet(at + 1, at + side, at + side + 1);
    }
    if (row % 64 === 63) await new Promise((resolve) => setTimeout(resolve));
  }
  if (mesh.indices.length === 0) throw new Error('There is no water in that square. Move its middle, or enlarge it.');
  return mesh;
}

export function meshForm(workspace: Workspace): HTMLElement {
  const { target } = workspace.ocean.getCamera();
  const middle = (metres: number) => formNumber(Math.round(metres), { min: -1e7, max: 1e7, unit: 'm' });
  const [x, z] = [middle(target[0]), middle(target[2])];
  const size = formNumber(100, { min: 0.1, max: 100_000, unit: 'm' });
  const cells = choiceField([32, 64, 128, 256, 512, 1024], 256);
  return exportForm(workspace, {
    about: 'A square of the water as it is now, in metres, with its normals and foam. Dry land is left out.',
    fields: { 'Side (m)': size, 'Cells a side': cells, 'Middle, x (m)': x, 'Middle, z (m)': z },
    thing: 'mesh',
    async produce(job) {
      const center: GroundPoint = [numberIn(x), numberIn(z)];
      const patch = { center, size: numberIn(size), cells: Number(cells.value) };
      return { contents: toGlb(await waterMesh(workspace.ocean, patch, job)), ending: '.glb' };
    },
  });
}
