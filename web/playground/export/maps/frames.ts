// Sums a tile's waves into the maps of each frame.
import FFT from 'fft.js';
import { type Mode, modesOf, type Order } from './order.ts';

/** The red, green and blue planes of each map. */
export type Maps = Record<'displacement' | 'normal' | 'foam', [Float32Array, Float32Array, Float32Array]>;

/** A quantity is the sum over all modes of `gain * cos(θ + shift)`, θ being the mode's phase there and then. */
interface Quantity {
  gains: Float64Array;
  shift: number;
}

const TAU = 2 * Math.PI;
/** Foam fades evenly to nothing in this time, so that what came earlier leaves no trace and the loop closes. */
const TRAIL_SECONDS = 3;

function inverseTransform(fft: FFT, grid: Float64Array): void {
  const side = fft.size;
  const [line, result] = [new Float64Array(2 * side), new Float64Array(2 * side)];
  for (const [apart, along] of [
    [side, 1],
    [1, side],
  ] as const) {
    for (let first = 0; first < side * apart; first += apart) {
      for (let n = 0, at = 2 * first; n < 2 * side; n += 2, at += 2 * along) {
        line[n] = grid[at] as number;
        line[n + 1] = grid[at + 1] as number;
      }
      fft.inverseTransform(result, line);
      for (let n = 0, at = 2 * first; n < 2 * side; n += 2, at += 2 * along) {
        grid[at] = side * (result[n] as number);
        grid[at + 1] = side * (result[n + 1] as number);
      }
    }
  }
}

/** Gives the function that sums a quantity over the tile at a share of the loop. */
function summer(modes: Mode[], side: number) {
  const fft = new FFT(side);
  const grid = new Float64Array(2 * side * side);
  const places = modes.map(({ across, down }) => 2 * ((down & (side - 1)) * side + (across & (side - 1))));
  return (share: number) => {
    const angles = modes.map(({ phase, cycles }) => TAU * (phase - cycles * share));
    const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)];
    return ({ gains, shift }: Quantity): Float32Array => {
      const [turnCos, turnSin] = [Math.cos(shift), Math.sin(shift)];
      grid.fill(0);
      places.forEach((at, index) => {
        const [cos, sin, gain] = [cosines[index] as number, sines[index] as number, gains[index] as number];
        grid[at] = gain * (cos * turnCos - sin * turnSin);
        grid[at + 1] = gain * (sin * turnCos + cos * turnSin);
      });
      inverseTransform(fft, grid);
      return new Float32Array(side * side).map((_, texel) => grid[2 * texel] as number);
    };
  };
}

/** Gerstner's waves, and their derivatives along the tile's axes. */
function quantities(modes: Mode[], { size }: Order) {
  const of = (shift: number, gain: (mode: Mode, kx: number, kz: number, k: number) => number): Quantity => {
    const gains = Float64Array.from(modes, (mode) => {
      const [kx, kz] = [(TAU * mode.across) / size, (TAU * mode.down) / size];
      return gain(mode, kx, kz, Math.hypot(kx, kz));
    });
    return { gains, shift };
  };
  const [cos, minusSin] = [0, Math.PI / 2];
  return {
    x: of(minusSin, ({ sideways }, kx, _, k) => (sideways * kx) / k),
    y: of(cos, ({ amplitude }) => amplitude),
    z: of(minusSin, ({ sideways }, _, kz, k) => (sideways * kz) / k),
    yByX: of(minusSin, ({ amplitude }, kx) => amplitude * kx),
    yByZ: of(minusSin, ({ amplitude }, _, kz) => amplitude * kz),
    xByX: of(cos, ({ sideways }, kx, _, k) => (-sideways * kx * kx) / k),
    zByZ: of(cos, ({ sideways }, _, kz, k) => (-sideways * kz * kz) / k),
    xByZ: of(cos, ({ sideways }, kx, kz, k) => (-sideways * kx * kz) / k),
    compression: of(cos, ({ compression }) => compression),
  };
}

/** The frames in order. */
export function* framesOf(order: Order): Generator<Maps> {
  const { side, frames, period, crests } = order;
  const modes = modesOf(order);
  const [sumAt, of] = [summer(modes, side), quantities(modes, order)];
  const plane = () => new Float32Array(side * side);

  // The tile lacks the shortest waves that squeeze the scene's, so the threshold keeps in step, and the cover of foam.
  const deviation = Math.sqrt(of.compression.gains.reduce((sum, gain) => sum + (gain * gain) / 2, 0));
  const [low, high] = crests.foamThreshold.map(
    (threshold) => threshold * (deviation / crests.compressionDeviation || 1),
  ) as [number, number];
  const foamOf = (compression: number) => Math.max(0, Math.min(1, (compression - low) / Math.max(high - low, 1e-6)));
  const fading = period / frames / TRAIL_SECONDS;
  let trail = plane();

  for (let frame = -Math.min(frames, Math.ceil(1 / fading)); frame < frames; frame++) {
    const sum = sumAt(frame / frames);
    const fresh = sum(of.compression).map(foamOf);
    trail = trail.map((old, texel) => Math.max(old - fading, fresh[texel] as number));
    if (frame < 0) continue;

    const [yByX, yByZ, xByX, zByZ, xByZ] = [sum(of.yByX), sum(of.yByZ), sum(of.xByX), sum(of.zByZ), sum(of.xByZ)];
    const [east, up, south, area] = [plane(), plane(), plane(), plane()];
    for (let texel = 0; texel < side * side; texel++) {
      const [yx, yz, xz] = [yByX[texel] as number, yByZ[texel] as number, xByZ[texel] as number];
      const [xx, zz] = [1 + (xByX[texel] as number), 1 + (zByZ[texel] as number)];
      // The cross product of the tangents (xz, yz, zz) and (xx, yx, xz).
      const [x, y, z] = [yz * xz - zz * yx, zz * xx - xz * xz, xz * yx - yz * xx];
      const length = Math.sqrt(x * x + y * y + z * z) || 1;
      east[texel] = x / length;
      up[texel] = y / length;
      south[texel] = z / length;
      area[texel] = y;
    }
    yield { displacement: [sum(of.x), sum(of.y), sum(of.z)], normal: [east, up, south], foam: [trail, fresh, area] };
  }
}
