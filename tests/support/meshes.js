// Mesh files to test with.

const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

const cornersOf = (least, size) =>
  Array.from({ length: 8 }, (_, bits) => least.map((start, axis) => start + ((bits >> axis) & 1) * size[axis]));

/** A box as a text STL. */
export function boxStl(least, size) {
  const corners = cornersOf(least, size);
  const vertex = (corner) => `vertex ${corners[corner].join(' ')}\n`;
  const facet = (...triangle) => `facet normal 0 0 0\nouter loop\n${triangle.map(vertex).join('')}endloop\nendfacet\n`;
  return `solid box\n${FACES.map(([a, b, c, d]) => facet(a, b, c) + facet(a, c, d)).join('')}endsolid box\n`;
}

/** A box about the origin as an OBJ, in the material `paint` of `paint.mtl`. */
export function boxObj(size) {
  const least = size.map((side) => -side / 2);
  const vertices = cornersOf(least, size).map((corner) => `v ${corner.join(' ')}`);
  const faces = FACES.map((face) => `f ${face.map((corner) => corner + 1).join(' ')}`);
  return ['mtllib paint.mtl', 'usemtl paint', ...vertices, ...faces].join('\n');
}

export const RED_PAINT = 'newmtl paint\nKd 1 0 0\n';

export const base64 = (text) => Buffer.from(text).toString('base64');

/** A box about the origin as a glTF, with a named node at each of `sockets`. */
export function boxGltf(size, sockets) {
  const corners = cornersOf(
    size.map((side) => -side / 2),
    size,
  );
  const triangles = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]).flatMap((corner) => corners[corner]);
  const bytes = Buffer.from(Float32Array.from(triangles).buffer);
  const nodes = [{ mesh: 0 }, ...Object.entries(sockets).map(([name, translation]) => ({ name, translation }))];
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:;base64,${bytes.toString('base64')}` }],
  });
}
