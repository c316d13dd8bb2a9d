// Puts a scene's local files into the scene, since a link has no folder for them to lie beside.
import { readFileSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';

/**
 * Returns the scene that holds them, and their paths.
 * @param {import('./scene.mjs').OpenScene} open
 */
export function embedAssets({ scene: original, root, files, read }) {
  const scene = structuredClone(original);
  const { assets = {}, objects = [], terrain } = scene;
  const meshes = new Set(objects.flatMap(({ shape }) => (shape && 'asset' in shape ? [shape.asset] : [])));
  /** @type {Set<string>} */
  const embedded = new Set();
  /** @type {(name: string, path: string) => void} */
  const embed = (name, path) => {
    assets[name] = { data: readFileSync(path, 'base64') };
    embedded.add(path);
  };

  for (const [name, path] of files) {
    // What the address told must now be in the scene: a map tile's place, or the name by which a mesh seeks a file.
    const isHeightmap = terrain && 'asset' in terrain && terrain.asset === name;
    const telling = name.replace(/[^/]*$/, () => basename(path));
    const isNamed = isHeightmap || meshes.has(name) || name === scene.sky?.environment;
    const kept = isNamed || Object.hasOwn(assets, telling) ? name : telling;
    if (kept !== name) delete assets[name];
    embed(kept, path);
    if (isHeightmap) assets[name] = { ...assets[name], path: relative(root, path).replaceAll(sep, '/') };
  }

  // The buffers, materials and textures that the scene does not list are read right after their mesh.
  const listed = new Set(files.values());
  /** @type {string[]} */
  let owners = [];
  for (const path of read) {
    const named = [...files].flatMap(([name, file]) => (file === path && meshes.has(name) ? name : []));
    if (named.length > 0) owners = named;
    else if (!listed.has(path)) for (const owner of owners) embed(`${owner}/${basename(path)}`, path);
  }
  return { scene, embedded: [...embedded] };
}
