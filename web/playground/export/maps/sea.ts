// Asks the engine what waves a body of water has.
import { describeWaters, type Train, type Water } from '../../../gauges/engine.ts';
import type { Ocean } from '../../../index.ts';
import type { Order, Tile } from './order.ts';

/** The waves that fit are raised to the sea's height. With less of its energy than this, they would be another sea. */
const MIN_SHARE = 0.8;
/** The page gets a turn this often. */
const SLICE_MS = 50;

/** A graph's waves need not repeat, and have no spectrum to make others from. */
export function bodiesWithWaves(ocean: Ocean): Water[] {
  const isCustom = (index: number) => ocean.resolved.water[index]?.waves.system === 'custom';
  return describeWaters(ocean).filter(
    ({ trains }, index) => !isCustom(index) && trains.some(({ height }) => height > 0),
  );
}

/** The longest of the body's waves that count. */
export function peakOf({ trains }: Water): Train {
  const tallest = Math.max(...trains.map(({ height }) => height));
  const notable = trains.filter(({ height }) => height > tallest / 3);
  return notable.reduce((longest, train) => (train.frequency < longest.frequency ? train : longest));
}

export async function wavesOfTile(
  ocean: Ocean,
  id: string,
  { size, side, period }: Tile,
  signal: AbortSignal,
): Promise<Pick<Order, 'crests' | 'modes'>> {
  const index = ocean.resolved.water.findIndex((water) => water.id === id);
  const sea = bodiesWithWaves(ocean).some((body) => body.id === id) && ocean.engine.tiledSea(index, size, side, period);
  if (!sea) throw new Error(`The scene no longer has waves on "${id}".`);
  try {
    const share = sea.energyShare();
    if (!(share >= MIN_SHARE)) {
      const range = `${((2 * size) / side).toPrecision(3)} to ${size} m long`;
      throw new Error(
        `This tile holds waves ${range}, which have only ${Math.round(100 * share)}% of the sea's energy. ` +
          'Make it a few of the longest waves wide, with enough texels for the shortest.',
      );
    }
    const modes: Float64Array[] = [];
    for (let batch = sea.nextModes(), turnMs = performance.now(); batch; batch = sea.nextModes()) {
      modes.push(batch);
      if (performance.now() - turnMs < SLICE_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      turnMs = performance.now();
    }
    return { crests: sea.crests(), modes };
  } finally {
    sea.free();
  }
}
