// Why a gauge in the shallows reads less than the sea that was asked for.
import type { GaugeRecord } from '../../../gauges/recorder.ts';
import type { SeaStatistics } from '../../../gauges/statistics.ts';
import type { AskedSea } from './asked.ts';

/** The surf breaks a sea's waves at this share of the depth. */
const BREAKING_RATIO = 0.66;
/** A record that is under what was asked for by less than this may only be short. */
const LOW = 0.9;

const metres = (value: number) => `${Number(value.toPrecision(2))}\u00a0m`;

/** Empty if it does not read low, or if the depth is not the reason. */
export function explainShallows(
  asked: AskedSea | undefined,
  { water, depth }: Pick<GaugeRecord, 'water' | 'depth'>,
  { height }: Pick<SeaStatistics, 'height'>,
  hasSurf: boolean | undefined,
): string {
  if (!asked || water < 0 || height >= LOW * asked.height) return '';
  const highest = BREAKING_RATIO * depth;
  // The highest waves of a sea are half as high again as its significant height.
  const isBreaking = highest < 1.5 * asked.height;
  if (!isBreaking && depth >= Math.min(asked.wavelength / 2, LOW * asked.depth)) return '';

  let cause = 'the waves turn and spread out over the bed, and may have broken on a bar or passed behind land';
  if (!hasSurf) cause = 'waves fade in the shallows, and this water has no surf';
  else if (isBreaking) cause = `waves over about ${metres(highest)} break before they reach it`;
  return `This gauge reads low because the water is only ${metres(depth)} deep: ${cause}. The sea that was asked for is that of open water.`;
}
