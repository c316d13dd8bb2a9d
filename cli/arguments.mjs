// The values of options.
import { UsageError } from './errors.mjs';

/**
 * @param {string} option
 * @param {string} text
 * @param {string} expected
 * @returns {never}
 */
export function refuseOption(option, text, expected) {
  throw new UsageError(`${option} takes ${expected}, not "${text}".`);
}

/**
 * @param {string} option
 * @param {string} text
 * @param {string} expected
 * @param {(number: number) => boolean} [isAllowed]
 */
export function numberOption(option, text, expected, isAllowed = () => true) {
  const number = text.trim() ? Number(text) : Number.NaN;
  return Number.isFinite(number) && isAllowed(number) ? number : refuseOption(option, text, expected);
}

/**
 * An address whose last part is taken for a folder, unless it names a page or a scene file.
 * @param {string} option
 * @param {string} text
 */
export function addressOption(option, text) {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    return refuseOption(option, text, 'an http or https address with no user name or password');
  }
  if (!/(\/|\.html?|\.jsonc?)$/i.test(url.pathname)) url.pathname += '/';
  return url;
}

/** @param {string[]} positionals */
export function oneFile([file, ...others]) {
  if (file === undefined) throw new UsageError('Name a scene file.');
  if (others.length > 0) throw new UsageError(`Expected one scene file, and also got "${others[0]}".`);
  return file;
}
