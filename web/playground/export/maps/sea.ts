// Asks the engine what waves a body of water has.
import type { Ocean } from '../../../index.ts';
import type { Workspace } from '../../workspace.ts';
import { type Field, frequencyOf, type Medium, type Waves } from './modes.ts';

export interface Body extends Medium {
  id: string;
  /** The main waves of each field, or each hand-set wave. */
  trains: { height: number; frequency: number }[];
}

function describeBodies(ocean: Ocean, frequencies: number[]): (Body & { fields: Field[] })[] {
  return JSON.parse(ocean.engine.describeWaters(Float64Array.from(frequencies)));
}

/** A graph's waves need not repeat, and have no spectrum to make others from. */
export function bodiesWithWaves({ ocean, scene }: Workspace): Body[] {
  const isCustom = (index: number) => scene.water?.[index]?.waves?.system === 'custom';
  return describeBodies(ocean, []).filter(
    ({ trains }, index) => !isCustom(index) && trains.some(({ height }) => height > 0),
  );
}

export function describeWaves(ocean: Ocean, { id }: Body, frequencies: number[]): Waves {
  const fields = describeBodies(ocean, frequencies).find((body) => body.id === id)?.fields ?? [];
  return { fields, crests: JSON.parse(ocean.engine.describeCrests(id) as string) };
}

/** The longest of the body's waves that count. */
export function peakOf(body: Body): { period: number; wavelength: number } {
  const tallest = Math.max(...body.trains.map(({ height }) => height));
  const frequency = Math.min(
    ...body.trains.filter(({ height }) => height > tallest / 3).map((train) => train.frequency),
  );
  // Deep water gives the longest that it could be.
  let wavelength = body.gravity / (2 * Math.PI * frequency ** 2);
  while (frequencyOf(1 / wavelength, body) < 0.999 * frequency) wavelength *= 0.99;
  return { period: 1 / frequency, wavelength };
}
