// What the command tells its user, as against a bug in it.

export class Failure extends Error {}

export class UsageError extends Failure {}

/** @type {Record<string, string>} */
const CAUSES = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EADDRINUSE: 'it is in use',
};

/** @param {unknown} error From the operating system. */
export function causeOf(error) {
  const { code = '', message } = /** @type {NodeJS.ErrnoException} */ (error);
  return CAUSES[code] ?? message;
}

/**
 * @param {string} out
 * @param {() => void} work
 */
export function writing(out, work) {
  try {
    work();
  } catch (error) {
    throw new Failure(`Could not write ${out}: ${causeOf(error)}.`);
  }
}
