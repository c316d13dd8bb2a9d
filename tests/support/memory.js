// The three kinds of memory that a page's ocean holds. It needs `watchGpu`.
import { expect } from './test.js';

/** Returns what measures them, in bytes. Each measurement sets the scene's title. */
export async function memoryGauge(page) {
  const devtools = await page.context().newCDPSession(page);
  // wasm's memory only grows, so its size says nothing of a leak below an earlier peak. What is in use is that size
  // less the room for checkpoints, which are piled up until it grows.
  const wasmInUse = await page.evaluateHandle(() => {
    let bytesEach;
    return async () => {
      await ocean.set('/title', 'x'.repeat(8000));
      const size = () => watched.memory.buffer.byteLength;
      const [before, pile] = [size(), []];
      while (size() === before) pile.push(ocean.checkpoint());
      const [fitted, grown] = [pile.length - 1, size()];
      if (!bytesEach) {
        while (size() < grown + 2 ** 26) pile.push(ocean.checkpoint());
        bytesEach = (size() - grown) / (pile.length - 1 - fitted);
      }
      for (const checkpoint of pile) checkpoint.free();
      return Math.round(before - fitted * bytesEach);
    };
  });
  return async () => {
    const wasm = await wasmInUse.evaluate((measure) => measure());
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize: script } = await devtools.send('Runtime.getHeapUsage');
    return { gpu: await page.evaluate(() => ocean.stats().gpuBytes), wasm, script };
  };
}

const SLACK_BYTES = 2 ** 20;

/** No later measurement is a megabyte above the first. */
export function expectLevel([first, ...later]) {
  console.table([first, ...later]);
  for (const [kind, bytes] of Object.entries(first)) {
    expect(bytes, kind).toBeGreaterThan(0);
    expect(Math.max(...later.map((measured) => measured[kind])), kind).toBeLessThan(bytes + SLACK_BYTES);
  }
}
