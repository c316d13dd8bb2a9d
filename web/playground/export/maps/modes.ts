// The waves of one tile. Each fits it a whole number of times, and the loop too, so the maps tile and loop exactly
// (Tessendorf, Simulating Ocean Water, 2001).

export interface Medium {
  gravity: number;
  depth: number;
}

export interface Field {
  height: number;
  /** At each of `ringFrequencies`: m²/Hz, and degrees. */
  bands: [density: number, bearing: number, spread: number][];
}

export interface Crests {
  /** Significant height of the body's waves. */
  height: number;
  choppiness: number;
  /** Shorter waves do not count toward the fold, which is the share by which the surface is squeezed. */
  foldWavelength: number;
  foldDeviation: number;
  foamThreshold: [low: number, high: number];
  /** Those set by hand. The wave vector is in turns a metre, and the phase in turns. */
  waves: [x: number, z: number, amplitude: number, sideways: number, phase: number][];
}

export interface Waves {
  fields: Field[];
  crests: Crests;
}

interface Tile {
  /** In metres. */
  size: number;
  /** In texels; a power of two. */
  side: number;
}

export interface Order extends Tile, Waves {
  period: number;
  frames: number;
  medium: Medium;
  seed: number;
}

/** Height is `amplitude * cos(2π ((across x + down z) / size - cycles t / period + phase))`. */
export interface Mode {
  across: number;
  down: number;
  cycles: number;
  amplitude: number;
  sideways: number;
  phase: number;
}

type Wave = Omit<Mode, 'cycles'>;

const TAU = 2 * Math.PI;
const SAMPLES_A_RING = 8;
/** The waves that fit are raised to the sea's height. With less of its energy than this, they would be another sea. */
const LEAST_SHARE = 0.8;
/** The lattice has no waves to give a narrower spread, in degrees. */
const LEAST_SPREAD = 1.5;

/** In Hz, from ω² = g k tanh(k h). */
export function frequencyOf(turnsPerMetre: number, { gravity, depth }: Medium): number {
  const k = TAU * turnsPerMetre;
  return Math.sqrt(gravity * k * Math.tanh(k * depth)) / TAU;
}

/** Ring `r`, from 1, has the modes that fit the tile about `r` times. These are its lowest and highest frequency. */
const ringEdges = (ring: number, { size }: Tile, medium: Medium) =>
  [frequencyOf((ring - 0.5) / size, medium), frequencyOf((ring + 0.5) / size, medium)] as const;

/** Where the spectrum is needed: evenly across each ring. */
export function ringFrequencies(tile: Tile, medium: Medium): number[] {
  return Array.from({ length: (tile.side / 2 - 1) * SAMPLES_A_RING }, (_, sample) => {
    const [low, high] = ringEdges(1 + Math.floor(sample / SAMPLES_A_RING), tile, medium);
    return low + ((high - low) * ((sample % SAMPLES_A_RING) + 0.5)) / SAMPLES_A_RING;
  });
}

/** From 0 to 1. A mode keeps its phase at any number of texels. */
function phaseOf(across: number, down: number, seed: number): number {
  let bits = seed;
  for (const word of [across, down, 0]) {
    bits = Math.imul(bits ^ (bits >>> 16) ^ word, 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  }
  return (bits >>> 0) / 2 ** 32;
}

/** Energy is shared out ring by ring, so that the total is right however few modes lie under the peak. */
function drawnWaves(order: Order): Wave[] {
  const { side, size, medium, fields, crests, seed } = order;
  const rings = Array.from({ length: side / 2 }, (): { across: number; down: number; variance: number }[] => []);
  for (let down = 1 - side / 2; down < side / 2; down++) {
    for (let across = 1 - side / 2; across < side / 2; across++) {
      rings[Math.round(Math.hypot(across, down))]?.push({ across, down, variance: 0 });
    }
  }
  for (const [inner, ring] of rings.slice(1).entries()) {
    const [low, high] = ringEdges(inner + 1, order, medium);
    for (const { bands } of fields) {
      for (const [density, bearing, spread] of bands.slice(inner * SAMPLES_A_RING, (inner + 1) * SAMPLES_A_RING)) {
        const weights = ring.map(({ across, down }) => {
          const turns = Math.atan2(-across, down) / TAU - bearing / 360;
          return Math.exp(-0.5 * ((360 * (turns - Math.round(turns))) / Math.max(spread, LEAST_SPREAD)) ** 2) + 1e-200;
        });
        const share = (density * (high - low)) / SAMPLES_A_RING / weights.reduce((sum, weight) => sum + weight);
        ring.forEach((mode, index) => {
          mode.variance += share * (weights[index] as number);
        });
      }
    }
  }
  return rings.flat().flatMap(({ across, down, variance }) => {
    const amplitude = Math.sqrt(2 * variance);
    // Orbits flatten in shallow water, as in the engine.
    const width = 1 / Math.max(0.2, Math.tanh(((TAU * Math.hypot(across, down)) / size) * medium.depth));
    const sideways = crests.choppiness * width * amplitude;
    return variance > 1e-30 ? { across, down, amplitude, sideways, phase: phaseOf(across, down, seed) } : [];
  });
}

/** Each goes to the nearest mode. Two in one mode would beat no longer, so they join by their energy. */
function handSetWaves({ size, side, crests }: Order): Wave[] {
  const waves = new Map<string, Wave>();
  for (const [x, z, amplitude, sideways, phase] of crests.waves) {
    const [across, down] = [Math.round(x * size), Math.round(z * size)];
    const turns = Math.max(Math.abs(across), Math.abs(down));
    if (turns === 0 || turns >= side / 2) continue;
    const other = waves.get(`${across} ${down}`);
    const joined = other && {
      amplitude: Math.hypot(amplitude, other.amplitude),
      sideways: Math.hypot(sideways, other.sideways),
    };
    waves.set(`${across} ${down}`, { across, down, amplitude, sideways, phase, ...joined });
  }
  return [...waves.values()];
}

export function modesOf(order: Order): Mode[] {
  const { size, side, period, medium, fields, crests } = order;
  const waves = crests.waves.length > 0 ? handSetWaves(order) : drawnWaves(order);
  const height = 4 * Math.sqrt(waves.reduce((sum, { amplitude }) => sum + amplitude ** 2 / 2, 0));
  const share = (height / (Math.hypot(...fields.map((field) => field.height)) || crests.height)) ** 2;
  if (!(share >= LEAST_SHARE)) {
    const range = `${((2 * size) / side).toPrecision(3)} to ${size} m long`;
    throw new Error(
      `This tile holds waves ${range}, which have only ${Math.round(100 * share)}% of the sea's energy. ` +
        'Make it a few of the longest waves wide, with enough texels for the shortest.',
    );
  }
  const gain = crests.height / height;
  return waves.map((wave) => ({
    ...wave,
    amplitude: gain * wave.amplitude,
    sideways: gain * wave.sideways,
    cycles: Math.max(1, Math.round(period * frequencyOf(Math.hypot(wave.across, wave.down) / size, medium))),
  }));
}
