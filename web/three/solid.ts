// An Object3D's triangles, as a file that the importer reads.
import { toBase64 } from '@exodus/bytes/base64.js';
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three/webgpu';

const HEADER_BYTES = 80;
const TRIANGLE_BYTES = 50;

/** In the frame that `toBody` leads to from the world. */
function* cornersOf(mesh: Mesh, toBody: Matrix4): Generator<Vector3> {
  const { index, attributes } = mesh.geometry;
  const count = index?.count ?? attributes.position?.count ?? 0;
  const instanced = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : undefined;
  const [transform, corner] = [new Matrix4(), new Vector3()];
  for (let instance = 0; instance < (instanced?.count ?? 1); instance++) {
    instanced?.getMatrixAt(instance, transform);
    transform.premultiply(mesh.matrixWorld).premultiply(toBody);
    const order = transform.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let first = 0; first + 2 < count; first += 3) {
      for (const at of order)
        yield mesh.getVertexPosition(index?.getX(first + at) ?? first + at, corner).applyMatrix4(transform);
    }
  }
}

/** A binary STL of all its visible meshes, in base64. Undefined if they have no triangles. */
export function solidOf(object: Object3D, toBody: Matrix4): string | undefined {
  const numbers: number[] = [];
  object.traverseVisible((part) => {
    if ('isMesh' in part) for (const { x, y, z } of cornersOf(part as Mesh, toBody)) numbers.push(x, y, z);
  });
  const count = numbers.length / 9;
  const file = new DataView(new ArrayBuffer(HEADER_BYTES + 4 + TRIANGLE_BYTES * count));
  file.setUint32(HEADER_BYTES, count, true);
  for (const [at, number] of numbers.entries()) {
    // Each triangle starts with a normal, which is left at zero.
    file.setFloat32(HEADER_BYTES + 4 + TRIANGLE_BYTES * Math.floor(at / 9) + 12 + 4 * (at % 9), number, true);
  }
  return count > 0 ? toBase64(new Uint8Array(file.buffer)) : undefined;
}
