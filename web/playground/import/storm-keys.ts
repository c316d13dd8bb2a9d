// A series of sea states as the keys of a wave field.
import type { BuoyRecord } from '../../index.ts';
import { toThousandths } from '../../ocean/vectors.ts';
import type { Key } from '../time/tracks.ts';

/** What a track holds. */
const MAX_KEYS = 1024;
/** The sea is worked out again at every key. */
const KEYS_PER_SECOND = 2;
/** A direction's range is twice this, about 0. */
const FURTHEST = 720;

/** At most `most` of them: both ends, and the highest and the lowest of each stretch between. */
function thinned(records: BuoyRecord[], most: number): BuoyRecord[] {
  if (records.length <= most) return records;
  const inner = records.slice(1, -1);
  const length = Math.ceil(inner.length / Math.floor(most / 2 - 1));
  const kept = new Set([records[0], records.at(-1)]);
  for (let start = 0; start < inner.length; start += length) {
    const stretch = inner.slice(start, start + length).sort((a, b) => a.height - b.height);
    kept.add(stretch[0]).add(stretch.at(-1));
  }
  return records.filter((record) => kept.has(record));
}

/** Each turn goes the short way round. Where that would leave the range, the sea jumps to the next direction. */
function unwrapped(keys: { time: number; value: number }[]): Key[] {
  const result: (Key & { value: number })[] = [];
  for (const { time, value } of keys) {
    const before = result.at(-1);
    const near = before ? value - 360 * Math.round((value - before.value) / 360) : value;
    const fits = Math.abs(near) <= FURTHEST;
    if (before && !fits) before.easing = 'hold';
    result.push({ time, value: toThousandths(fits ? near : value) });
  }
  return result;
}

/** The keys of each of a field's numbers, with which `records` play from time 0 in `seconds`. */
export function stormKeys(records: BuoyRecord[], seconds: number): Record<'height' | 'period' | 'direction', Key[]> {
  const kept = thinned(records, Math.min(MAX_KEYS, Math.max(16, KEYS_PER_SECOND * seconds)));
  const moments = kept.map(({ time }) => Date.parse(time));
  const [start = 0, end = 0] = [moments[0], moments.at(-1)];
  let last = -1;
  const timed = kept.map((record, index) => {
    const time = (seconds * ((moments[index] as number) - start)) / (end - start);
    last = toThousandths(Math.max(time, last + 0.001));
    return { ...record, time: last };
  });
  const keys = (name: 'height' | 'period' | 'direction') =>
    timed.flatMap(({ time, [name]: value }) => (value === undefined ? [] : { time, value }));
  return { height: keys('height'), period: keys('period'), direction: unwrapped(keys('direction')) };
}
