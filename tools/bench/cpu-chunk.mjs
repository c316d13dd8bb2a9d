// The `fbm` node on one CPU thread, with its gradient: what the benchmark holds a chunk's GPU time against.
const STRIDES = /** @type {const} */ ([0x8da6b343, 0xd8163841, 0xcb1ab31f]);
const TILT = [0.7886751, -0.5773503, -0.2113249, 0.5773503, 0.5773503, 0.5773503, -0.2113249, -0.5773503, 0.7886751];
const [TURN_COS, TURN_SIN] = [-0.7373689, 0.6754903];
const SAMPLES = 65;

/**
 * @typedef {{ octaves: number, frequency: number, amplitude: number }} Fbm With seed 0, lacunarity 2 and H 1.
 * @typedef {[number, number, number]} Vector
 * @typedef {{ alongX: Vector, alongZ: Vector, shift: Vector, key: number, gain: number }} Octave
 */

/** @param {Fbm} fbm */
export function octavesOf({ octaves, frequency, amplitude }) {
  let [alongX, alongZ] = [TILT.slice(0, 3), TILT.slice(6)].map((axis) => axis.map((part) => part * frequency));
  return Array.from({ length: octaves }, (_, seed) => {
    const shift = STRIDES.map((stride) => (Math.imul(seed + 1, stride) >> 24) / 256);
    const octave = { alongX, alongZ, shift, key: Math.imul(seed, 0x9e3779b9), gain: 1.6 * amplitude * 0.5 ** seed };
    const [x = [], z = []] = [alongX, alongZ];
    alongX = x.map((part, axis) => 2 * (TURN_COS * part + TURN_SIN * (z[axis] ?? 0)));
    alongZ = z.map((part, axis) => 2 * (TURN_COS * part - TURN_SIN * (x[axis] ?? 0)));
    return /** @type {Octave} */ (octave);
  });
}

/** @param {number} t */
const ease = (t) => t * t * t * (t * (6 * t - 15) + 10);
/** @param {number} t */
const easeSlope = (t) => 30 * t * t * (t - 1) * (t - 1);

/**
 * Writes the height and its gradient along x and z.
 * @param {Octave[]} octaves
 * @param {number} east
 * @param {number} south
 * @param {Float32Array} out
 * @param {number} at
 */
export function fbmAt(octaves, east, south, out, at) {
  let height = 0;
  let byEast = 0;
  let bySouth = 0;
  for (const { alongX, alongZ, shift, key, gain } of octaves) {
    let x = alongX[0] * east + alongZ[0] * south + shift[0];
    let y = alongX[1] * east + alongZ[1] * south + shift[1];
    let z = alongX[2] * east + alongZ[2] * south + shift[2];
    const cell =
      key +
      Math.imul(Math.floor(x), STRIDES[0]) +
      Math.imul(Math.floor(y), STRIDES[1]) +
      Math.imul(Math.floor(z), STRIDES[2]);
    x -= Math.floor(x);
    y -= Math.floor(y);
    z -= Math.floor(z);
    const easeX = ease(x);
    const easeY = ease(y);
    const easeZ = ease(z);
    let byX = 0;
    let byY = 0;
    let byZ = 0;
    for (let corner = 0; corner < 8; corner++) {
      const i = corner & 1;
      const j = (corner >> 1) & 1;
      const k = corner >> 2;
      const mixed = (cell + Math.imul(i, STRIDES[0]) + Math.imul(j, STRIDES[1]) + Math.imul(k, STRIDES[2])) | 0;
      const bits = Math.imul(mixed ^ 0x5bd1e995, Math.imul(mixed, mixed) ^ 0x846ca68b);
      const slopeX = bits * 2 ** -31;
      const slopeY = Math.imul(bits, 0x915f77f5) * 2 ** -31;
      const slopeZ = Math.imul(bits, 0xca0bb079) * 2 ** -31;
      const value = gain * (slopeX * (x - i) + slopeY * (y - j) + slopeZ * (z - k));
      const weightX = i ? easeX : 1 - easeX;
      const weightY = j ? easeY : 1 - easeY;
      const weightZ = k ? easeZ : 1 - easeZ;
      height += value * weightX * weightY * weightZ;
      byX += weightY * weightZ * (gain * slopeX * weightX + value * (2 * i - 1) * easeSlope(x));
      byY += weightX * weightZ * (gain * slopeY * weightY + value * (2 * j - 1) * easeSlope(y));
      byZ += weightX * weightY * (gain * slopeZ * weightZ + value * (2 * k - 1) * easeSlope(z));
    }
    byEast += byX * alongX[0] + byY * alongX[1] + byZ * alongX[2];
    bySouth += byX * alongZ[0] + byY * alongZ[1] + byZ * alongZ[2];
  }
  out[at] = height;
  out[at + 1] = byEast;
  out[at + 2] = bySouth;
}

/**
 * Milliseconds for a chunk, at the median.
 * @param {Fbm} fbm
 */
export function timeCpuChunk(fbm) {
  const [octaves, chunk] = [octavesOf(fbm), new Float32Array(3 * SAMPLES ** 2)];
  const times = Array.from({ length: 101 }, (_, spacing) => {
    const start = performance.now();
    for (let sample = 0; sample < SAMPLES ** 2; sample++)
      fbmAt(octaves, (sample % SAMPLES) * spacing, Math.floor(sample / SAMPLES) * spacing, chunk, 3 * sample);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[50] ?? 0;
}
