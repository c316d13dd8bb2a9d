// Skips a step whose inputs have the same content as when it last succeeded.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

/** @param {(string | Buffer)[]} inputs */
export const digestOf = (inputs) =>
  inputs.reduce((hash, input) => hash.update(input), createHash('sha256')).digest('hex');

/**
 * @param {object} step
 * @param {string} step.stamp The file that remembers the inputs. It lies with the outputs, and so goes when they go.
 * @param {(string | Buffer)[]} step.inputs
 * @param {string[]} [step.outputs] Files that must exist for the step to be skipped.
 * @param {() => void} work
 */
export function unlessUnchanged({ stamp, inputs, outputs = [] }, work) {
  const digest = digestOf(inputs);
  if ([stamp, ...outputs].every((path) => existsSync(path)) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  work();
  writeFileSync(stamp, digest);
}
