import type { Viewer } from '../generated/spindrift.js';
import { finished } from './device.ts';

/** A still camera needs two at most; one in fast flight would ask for new heights without end. */
const MAX_SURVEY_ROUNDS = 6;

/** Waits until the engine has read back the land's heights that the next frame needs. */
export async function surveyed(viewer: () => Viewer): Promise<void> {
  for (let round = 0; round < MAX_SURVEY_ROUNDS && !viewer().survey(); round++) await finished(viewer());
}
