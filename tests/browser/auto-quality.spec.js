// The policy alone, on imagined devices. No browser is involved.
import { expect, test } from '@playwright/test';
import { AutoQuality } from '../../web/ocean/auto-quality.ts';

const LEVEL_COST = { low: 0.3, medium: 0.6, high: 1, ultra: 2.5 };

/**
 * Runs a device that takes `highMs(seconds)` over a full frame at `high`, and gives every frame's time and rung. With
 * `lateNews`, a frame is heard to be done only when the next begins. With `vsync`, intervals are whole refreshes.
 */
function simulate({ highMs, hertz = 60, seconds = 600, stepMs = 0, lateNews, vsync, timestamps }) {
  let gpuMs;
  const auto = new AutoQuality(() => (timestamps ? gpuMs : undefined));
  const [frames, refreshMs] = [[], 1000 / hertz];
  for (let nowMs = 0; nowMs < 1000 * seconds; ) {
    const { rung } = auto;
    gpuMs = stepMs + highMs(nowMs / 1000, frames.length) * LEVEL_COST[rung.level] * rung.scale ** 2;
    const intervalMs = vsync ? Math.ceil(gpuMs / refreshMs) * refreshMs : Math.max(gpuMs, refreshMs);
    auto.record({ intervalMs, costMs: lateNews ? intervalMs : gpuMs });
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
  expect(simulate({ highMs: () => 1000, seconds: 7 }).last).toEqual({ level: 'low', scale: 0.65 });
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

const shareOf = (frames, holds) => frames.filter(holds).length / frames.length;
const isFull = ({ rung }) => rung.scale === 1;

test('a fall that gains nothing is undone: under a cap with late news, and with a slow step', () => {
  for (const device of [{ hertz: 30, lateNews: true }, { stepMs: 18 }, { stepMs: 18, vsync: true, timestamps: true }]) {
    const { frames, changes } = simulate({ highMs: () => 2, ...device });
    expect(shareOf(frames, isFull), JSON.stringify(device)).toBeGreaterThan(0.99);
    expect(changes.filter(({ seconds }) => seconds > 60).length).toBeLessThanOrEqual(2);
  }
});

test('with timestamps, late news costs no detail even for a moment', () => {
  const { frames } = simulate({ highMs: () => 2, hertz: 30, lateNews: true, timestamps: true });
  expect(shareOf(frames, isFull)).toBe(1);
});

test('a slow GPU reaches the frame rate though whole refreshes hide its first gain', () => {
  const { frames } = simulate({ highMs: () => 30, vsync: true, lateNews: true });
  expect(shareOf(frames, ({ intervalMs }) => intervalMs < 17)).toBeGreaterThan(0.98);
});

test("under a cap, a load that comes later is shed until the cap's rate is back", () => {
  const { frames } = simulate({ highMs: (seconds) => (seconds < 30 ? 2 : 90), hertz: 30, lateNews: true });
  expect(frames.at(-1).intervalMs).toBeLessThan(1.15 * (1000 / 30));
});

test('one slow spell a minute does not wear its patience out', () => {
  const { frames } = simulate({ highMs: (seconds) => (seconds % 60 < 3 ? 40 : 2), seconds: 1800 });
  const lastMinutes = frames.filter(({ seconds }) => seconds > 1500);
  expect(shareOf(lastMinutes, ({ rung }) => rung.level === 'ultra')).toBeGreaterThan(0.7);
});

test('after a long slow time, detail is back within seconds', () => {
  expect(simulate({ highMs: (seconds) => (seconds < 900 ? 50 : 2), seconds: 920 }).last.level).toBe('ultra');
});
