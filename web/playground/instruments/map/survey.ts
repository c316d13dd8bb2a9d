// The two ways to fill a tally: from times that are worked out ahead, and from steps.
import { describeWaters, recordNumbers, type Train, tallestTrain } from '../../../gauges/engine.ts';
import { clamp, listOf } from '../../../gauges/numbers.ts';
import type { Ocean } from '../../../index.ts';
import { STEP_S } from '../../../ocean/step-watchers.ts';
import { stepThrough } from '../transient.ts';
import type { Tally } from './tally.ts';

/** Four times that are a quarter of a period apart give a regular wave's height exactly, and cancel its orbits. */
const PHASES = 4;
const BURSTS = { max: 128, min: 8, calm: 1 };
/** A slow GPU makes do with fewer bursts. */
const PATIENCE_MS = 15_000;
/** In periods. The golden ratio never falls in with a wave, a group or a loop. */
const BURST_SPACING = (1 + Math.sqrt(5)) / 2;
/** Rings and wakes are short, so steps are looked at at least this often. */
const MAX_LOOK_S = 0.5;

export function leadingTrain(ocean: Ocean): Train | undefined {
  const trains = describeWaters(ocean).flatMap((water) => tallestTrain(water) ?? []);
  return trains.sort((a, b) => b.height - a.height)[0];
}

/** Leaves the transient part out, and time where it is. */
export async function surveyAhead(
  ocean: Ocean,
  tally: Tally,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const train = leadingTrain(ocean);
  const [period, bursts] = [1 / (train?.frequency ?? 1), train ? BURSTS.max : BURSTS.calm];
  await ocean.sampleWater([[0, 0]]); // It waits for the bakes.
  const [start, startMs] = [ocean.time, performance.now()];
  for (let burst = 1; burst <= bursts && !signal.aborted; burst++) {
    const times = listOf(PHASES, (phase) => start + (burst * BURST_SPACING + phase / PHASES) * period);
    tally.add(await recordNumbers(ocean, tally.points, times));
    onProgress(burst / bursts);
    if (burst >= BURSTS.min && performance.now() - startMs > PATIENCE_MS) return;
  }
}

export function surveySteps(
  ocean: Ocean,
  tally: Tally,
  seconds: number,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const wanted = clamp(1 / (PHASES * (leadingTrain(ocean)?.frequency ?? 1)), STEP_S, MAX_LOOK_S);
  const look = async () => tally.add(await recordNumbers(ocean, tally.points, [ocean.time]));
  return stepThrough(ocean, { seconds, each: STEP_S * Math.round(wanted / STEP_S), look }, onProgress, signal);
}
