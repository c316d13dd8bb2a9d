// Compiled with no other package's types.
import { createOcean, OceanError, type Scene } from 'spindrift-ocean';

const scene: Scene = { water: [{ type: 'ocean', waves: { system: 'fft', sea: [{ beaufort: 6 }] } }] };
const ocean = await createOcean(document.createElement('canvas'), { scene, quality: 'low' });
export const heights: number[] = (await ocean.sampleWater([[0, 0]])).map(({ height }) => height);
export const time: number | undefined = (await document.querySelector('spindrift-ocean')?.ready)?.time;
ocean.addEventListener('error', ({ detail }) => detail instanceof OceanError && detail.code === 'device-lost');

// @ts-expect-error A scene has no such field.
export const misspelt: Scene = { watter: [] };
// @ts-expect-error A point has two numbers.
await ocean.sampleWater([[0]]);
