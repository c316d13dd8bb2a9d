// Reads text by the same rules as the playground, which are in crate/import/src/text.rs.
import { readFileSync } from 'node:fs';

/** @param {Buffer} bytes */
function encodingOf(bytes) {
  const opening = bytes.toString('hex', 0, 4);
  // With no mark, UTF-16 shows by the zero half of its opening ASCII characters.
  if (/^fffe|^([0-7].00){2}/.test(opening)) return 'utf-16le';
  return /^feff|^(00[0-7].){2}/.test(opening) ? 'utf-16be' : 'utf-8';
}

/**
 * Drops a byte-order mark. What cannot be decoded becomes U+FFFD.
 * @param {string} path
 */
export function readText(path) {
  const bytes = readFileSync(path);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
