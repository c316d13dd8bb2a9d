// Reads text by the same rules as the importers, which are in crate/import/src/text.rs.

/** UTF-8 or UTF-16, less a byte-order mark. What cannot be decoded becomes U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  // With no mark, UTF-16 shows by the zero half of its opening ASCII characters.
  const isLittle = (a === 0xff && b === 0xfe) || (b === 0 && d === 0);
  const isBig = (a === 0xfe && b === 0xff) || (a === 0 && c === 0);
  return new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8').decode(bytes);
}
