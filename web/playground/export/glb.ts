// One mesh as a binary glTF 2.0 file.
import type { Vector } from '../../index.ts';

export interface WaterMesh {
  translation: Vector;
  positions: number[];
  normals: number[];
  uvs: number[];
  foam: number[];
  indices: number[];
}

/** Linear reflectance. A viewer has no water of its own, so this only stands in for it. */
const WATER = [0.01, 0.07, 0.11];
const FOAM = [0.78, 0.8, 0.85];
const [UNSIGNED_INT, FLOAT, ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [5125, 5126, 34962, 34963];

function boundsOf(positions: Float32Array): { min: number[]; max: number[] } {
  const [min, max] = [[...positions.subarray(0, 3)], [...positions.subarray(0, 3)]];
  positions.forEach((value, index) => {
    min[index % 3] = Math.min(min[index % 3] as number, value);
    max[index % 3] = Math.max(max[index % 3] as number, value);
  });
  return { min, max };
}

export function toGlb({ translation, normals, uvs, foam, indices, ...mesh }: WaterMesh): Blob {
  const parts: (Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>)[] = [];
  const [bufferViews, accessors]: [object[], object[]] = [[], []];
  let byteLength = 0;
  function accessor(values: (typeof parts)[number], width: number, more = {}): number {
    const isIndices = values instanceof Uint32Array;
    const target = isIndices ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER;
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: values.byteLength, target });
    byteLength += values.byteLength;
    const form = { componentType: isIndices ? UNSIGNED_INT : FLOAT, type: width > 1 ? `VEC${width}` : 'SCALAR' };
    accessors.push({ bufferView: parts.length, count: values.length / width, ...form, ...more });
    return parts.push(values) - 1;
  }

  const positions = new Float32Array(mesh.positions);
  const colors = positions.map((_, index) => {
    const share = foam[Math.floor(index / 3)] as number;
    return (1 - share) * (WATER[index % 3] as number) + share * (FOAM[index % 3] as number);
  });
  const attributes = {
    POSITION: accessor(positions, 3, boundsOf(positions)),
    NORMAL: accessor(new Float32Array(normals), 3),
    TEXCOORD_0: accessor(new Float32Array(uvs), 2),
    COLOR_0: accessor(colors, 3),
    _FOAM: accessor(new Float32Array(foam), 1),
  };
  const primitive = { attributes, indices: accessor(new Uint32Array(indices), 1), material: 0 };
  const text = JSON.stringify({
    asset: { version: '2.0', generator: 'Spindrift' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Water', mesh: 0, translation }],
    meshes: [{ name: 'Water', primitives: [primitive] }],
    materials: [{ name: 'Water', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.1 } }],
    buffers: [{ byteLength }],
    bufferViews,
    accessors,
  });
  // It is all ASCII, so letters are bytes.
  const json = text.padEnd(4 * Math.ceil(text.length / 4));
  const words = (...values: number[]) => new Uint32Array(values);
  const head = ['glTF', words(2, 28 + json.length + byteLength, json.length), 'JSON', json, words(byteLength), 'BIN\0'];
  return new Blob([...head, ...parts], { type: 'model/gltf-binary' });
}
