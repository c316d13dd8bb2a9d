// What the worker is asked to make.
import type { Crests } from '../../../generated/spindrift.js';

export interface Tile {
  /** In metres. */
  size: number;
  /** In texels; a power of two. */
  side: number;
  /** Of the loop, in seconds. */
  period: number;
}

export interface Order extends Tile {
  frames: number;
  crests: Crests;
  /** As the engine gives them, in batches. */
  modes: Float64Array[];
}

/** Height is `amplitude * cos(2π ((across x + down z) / size - cycles t / period + phase))`. */
export interface Mode {
  across: number;
  down: number;
  cycles: number;
  phase: number;
  amplitude: number;
  sideways: number;
  /** Amplitude of its part in the squeezing that makes foam. */
  compression: number;
}

const NUMBERS_EACH = 7;

export const modesOf = ({ modes }: Order): Mode[] =>
  modes.flatMap((batch) =>
    Array.from({ length: batch.length / NUMBERS_EACH }, (_, index) => {
      const own = batch.subarray(index * NUMBERS_EACH);
      const [across = 0, down = 0, cycles = 0, phase = 0, amplitude = 0, sideways = 0, compression = 0] = own;
      return { across, down, cycles, phase, amplitude, sideways, compression };
    }),
  );
