// Rewrites the height grid in scenes/island.json, keeping the rest of the scene: `node tools/island.mjs`.
import { readFileSync, writeFileSync } from 'node:fs';

const FILE = new URL('../scenes/island.json', import.meta.url);
const CELL = 4;
const COLUMNS = 129;
const HALF = (CELL * (COLUMNS - 1)) / 2;

/** @type {(low: number, high: number, x: number) => number} */
const ramp = (low, high, x) => {
  const t = Math.min(Math.max((x - low) / (high - low), 0), 1);
  return t * t * (3 - 2 * t);
};

/** Gradient noise, roughly from -0.7 to 0.7. @type {(x: number, z: number) => number} */
function noise(x, z) {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  /** @type {(di: number, dj: number) => number} */
  const corner = (di, dj) => {
    const key = Math.imul(i + di, 374761393) + Math.imul(j + dj, 668265263);
    const angle = Math.imul(key ^ (key >>> 13), 1274126177) * 2 ** -31 * Math.PI;
    return Math.cos(angle) * (x - i - di) + Math.sin(angle) * (z - j - dj);
  };
  const [u, v] = [ramp(0, 1, x - i), ramp(0, 1, z - j)];
  return (1 - v) * ((1 - u) * corner(0, 0) + u * corner(1, 0)) + v * ((1 - u) * corner(0, 1) + u * corner(1, 1));
}

/** Sharp crests and rounded valleys, from 0 to 1. @type {(x: number, z: number) => number} */
function ridges(x, z) {
  let sum = 0;
  for (const [scale, weight] of /** @type {const} */ ([
    [75, 0.5],
    [34, 0.33],
    [15, 0.16],
  ])) {
    sum += weight * (1 - 1.9 * Math.abs(noise(x / scale + scale, z / scale))) ** 2;
  }
  return sum;
}

/** A crescent of hills about a sandy bay that opens to the south. @type {(x: number, z: number) => number} */
function height(x, z) {
  const [wx, wz] = [x + 22 * noise(x / 70, z / 70), z + 22 * noise(x / 70 + 9, z / 70)];
  /** @type {(cx: number, cz: number, rx: number, rz: number) => number} */
  const mound = (cx, cz, rx, rz) => Math.exp(-(((wx - cx) / rx) ** 2) - ((wz - cz) / rz) ** 2);
  const land = mound(0, -62, 125, 72) + 0.62 * mound(-112, 5, 46, 62) + 0.5 * mound(112, -12, 48, 50);
  // Metres inland from the waterline, roughly.
  const inland = 95 * (Math.sqrt(-Math.log(0.4 / 1.3)) - Math.sqrt(-Math.log(land / 1.3)));
  const offshore = Math.max(-inland, 0);
  const bed = -0.036 * offshore - 0.0009 * offshore ** 2 + 0.5 * noise(x / 30, z / 30) * ramp(5, 40, offshore);
  const beach = 3.2 * (1 - Math.exp(-Math.max(inland, 0) / 30));
  const peaks = 44 * mound(-28, -82, 66, 50) + 22 * mound(62, -70, 50, 40);
  const headlands = 24 * mound(-122, 14, 26, 36) + 15 * mound(120, -8, 26, 24) + 16 * mound(-128, 78, 9, 10);
  const hills = (peaks + 7) * ramp(8, 75, inland) + headlands;
  return Math.max(bed, -40) + beach + hills * (0.45 + 0.85 * ridges(wx, wz));
}

const heights = Array.from({ length: COLUMNS * COLUMNS }, (_, index) => {
  const exact = height((index % COLUMNS) * CELL - HALF, Math.floor(index / COLUMNS) * CELL - HALF);
  // Digits cost bytes in a link, and only the beach needs them.
  const step = Math.abs(exact) < 3 ? 50 : exact > -9 ? 5 : 1;
  return Math.round(exact * step) / step;
});
const scene = JSON.parse(readFileSync(FILE, 'utf8'));
scene.terrain = { type: 'grid', origin: [-HALF, -HALF], cell: CELL, columns: COLUMNS, heights: 'HEIGHTS' };
const rows = Array.from({ length: COLUMNS }, (_, row) => heights.slice(row * COLUMNS, (row + 1) * COLUMNS).join());
writeFileSync(FILE, `${JSON.stringify(scene, null, 2).replace('"HEIGHTS"', `[\n${rows.join(',\n')}\n]`)}\n`);
