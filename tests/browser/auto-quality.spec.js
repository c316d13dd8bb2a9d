// The policy alone, on imagined devices. No browser is involved.
import { expect, test } from '@playwright/test';
import { AutoQuality } from '../../web/ocean/auto-quality.ts';

const LEVEL_COST = { low: 0.3, medium: 0.6, high: 1, ultra: 2.5 };

/** Runs a device that takes `highMs(seconds)` over a full frame at `high`, and gives every frame's time and rung. */
function simulate({ highMs, hertz = 60, seconds = 600 }) {
  const auto = new AutoQuality();
  const frames = [];
  for (let nowMs = 0; nowMs < 1000 * seconds; ) {
    const { rung } = auto;
    const costMs = highMs(nowMs / 1000, frames.length) * LEVEL_COST[rung.level] * rung.scale ** 2;
    const intervalMs = Math.max(costMs, 1000 / hertz);
    auto.record({ intervalMs, costMs });
    nowMs += intervalMs;
    frames.push({ seconds: nowMs / 1000, intervalMs, rung });
  }
  const changes = frames.filter(({ rung }, index) => index > 0 && rung !== frames[index - 1].rung);
  return { frames, changes, last: frames.at(-1).rung };
}

test('a fast GPU climbs to ultra and stays', () => {
  const { changes, last } = simulate({ highMs: () => 2 });
  expect(last).toEqual({ level: 'ultra', scale: 1 });
  expect(changes).toHaveLength(1);
});

test('a slow GPU holds the frame rate, and its tries at more detail die away', () => {
  const { frames, changes } = simulate({ highMs: () => 50 });
  expect(frames.filter(({ intervalMs }) => intervalMs > 20).length / frames.length).toBeLessThan(0.01);
  expect(changes.filter(({ seconds }) => seconds > 60).length).toBeLessThanOrEqual(2);
});

test('a software rasteriser reaches the bottom within a few frames', () => {
  expect(simulate({ highMs: () => 1000, seconds: 7 }).last).toEqual({ level: 'low', scale: 0.4 });
});

test('hiccups and a 30 Hz display cost no detail', () => {
  expect(simulate({ highMs: (_, frame) => (frame % 200 === 0 ? 300 : 3) }).changes).toHaveLength(1);
  expect(simulate({ highMs: () => 3, hertz: 30 }).last.scale).toBe(1);
});

test('a 144 Hz display gives up ultra for its rate, but never resolution', () => {
  expect(simulate({ highMs: () => 5, hertz: 144 }).last).toEqual({ level: 'high', scale: 1 });
  expect(simulate({ highMs: () => 12, hertz: 144 }).last).toEqual({ level: 'high', scale: 1 });
});

test('detail comes back when the load goes', () => {
  const { frames, last } = simulate({ highMs: (seconds) => (seconds < 20 ? 80 : 4), seconds: 90 });
  expect(frames.find(({ seconds }) => seconds > 15).rung.scale).toBeLessThan(1);
  expect(last.level).toBe('ultra');
});
