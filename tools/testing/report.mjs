// What took the time, by stage and by test.
import { stripVTControlCharacters } from 'node:util';

/** @import { Line, Result, Test } from './schedule.mjs' */

const SLOWEST_SHOWN = 20;
/** @type {Record<string, Test['outcome']>} */
const OUTCOMES = {
  ok: 'passed',
  PASSED: 'passed',
  SKIPPED: 'skipped',
  FAILED: 'failed',
  ignored: 'skipped',
  '✓': 'passed',
  '✘': 'failed',
  x: 'failed',
  '-': 'skipped',
};
/** @type {Record<string, number>} */
const SECONDS = { ms: 0.001, s: 1, m: 60 };

/**
 * Of a run on one thread, where a test's line ends as the test does. Soak tests are no part of it.
 * @param {Line[]} lines
 * @returns {Test[]}
 */
export const rustTests = (lines) =>
  lines.flatMap(({ text, seconds }) => {
    const [, name, word = ''] = /^test (\S+) \.\.\. (ok|FAILED|ignored)(?!, soak)/.exec(text) ?? [];
    const outcome = OUTCOMES[word];
    return name && outcome ? { name, seconds, outcome } : [];
  });

/**
 * Of pytest, when it is verbose.
 * @param {Line[]} lines
 * @returns {Test[]}
 */
export const pythonTests = (lines) =>
  lines.flatMap(({ text, seconds }) => {
    const [, name, word = ''] = /^(\S+::.+) (PASSED|FAILED|SKIPPED)/.exec(text) ?? [];
    const outcome = OUTCOMES[word];
    return name && outcome ? { name, seconds, outcome } : [];
  });

/**
 * Of the list reporter.
 * @param {Line[]} lines
 * @returns {Test[]}
 */
export const playwrightTests = (lines) =>
  lines.flatMap(({ text }) => {
    const line = /^ +(✓|✘|-|ok|x) +\d+ \[\w+\] › (.+?)(?: \(([\d.]+)(ms|s|m)\))?$/.exec(stripVTControlCharacters(text));
    const [, sign = '', name, length = 0, unit = ''] = line ?? [];
    const outcome = OUTCOMES[sign];
    return name && outcome ? { name, seconds: Number(length) * (SECONDS[unit] ?? 0), outcome } : [];
  });

/** @param {Result[]} results */
export function summary(results) {
  const column = (/** @type {number} */ seconds) => `${Math.round(seconds)} s`.padStart(8);
  const tests = results.flatMap(({ tests }) => tests);
  const having = (/** @type {Test['outcome']} */ wanted) => tests.filter(({ outcome }) => outcome === wanted);
  const slowest = tests.toSorted((a, b) => b.seconds - a.seconds).slice(0, SLOWEST_SHOWN);
  return [
    ...(slowest.length > 0
      ? ['The slowest tests', ...slowest.map(({ name, seconds }) => `${column(seconds)}  ${name}`)]
      : []),
    '\nStage         From    Took',
    ...results.map(
      ({ name, hasPassed, start, end }) =>
        `${name.padEnd(10)}${column(start)}${column(end - start)}${hasPassed ? '' : '  FAILED'}`,
    ),
    `${'In all'.padEnd(18)}${column(performance.now() / 1000)}\n`,
    ...having('failed').map(({ name }) => `Failed: ${name}`),
    ...having('skipped').map(({ name }) => `Skipped: ${name}`),
    `${having('passed').length} passed, ${having('failed').length} failed, ${having('skipped').length} skipped`,
  ].join('\n');
}
