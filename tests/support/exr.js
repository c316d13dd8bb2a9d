// Reads back a square OpenEXR picture of half floats with ZIP compression, as the format's documents lay it out.
import { inflateSync } from 'node:zlib';

function fromHalf(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
}

function unpack(packed) {
  const bytes = inflateSync(packed);
  for (let at = 1; at < bytes.length; at++) bytes[at] += bytes[at - 1] - 128;
  return Buffer.from(bytes.map((_, at) => bytes[(at >> 1) + (at % 2) * (bytes.length / 2)]));
}

/** Gives the planes `R`, `G` and `B`, top row first. */
export function readExr(contents) {
  const file = Buffer.from(contents);
  const attributes = {};
  let at = 8;
  const word = () => {
    const text = file.toString('latin1', at, file.indexOf(0, at));
    at += text.length + 1;
    return text;
  };
  for (let name = word(); name; name = word()) {
    word();
    const end = at + 4 + file.readInt32LE(at);
    attributes[name] = file.subarray(at + 4, end);
    at = end;
  }
  const side = attributes.dataWindow.readInt32LE(8) + 1;
  const planes = { R: [], G: [], B: [] };
  for (let block = 0; block < side / 16; block++) {
    const start = file.readUInt32LE(at + 8 * block) + 8;
    const stored = file.subarray(start, start + file.readInt32LE(start - 4));
    const bytes = stored.length < 16 * side * 6 ? unpack(stored) : stored;
    for (let half = 0; half < bytes.length / 2; half++) {
      planes['BGR'[Math.floor(half / side) % 3]].push(fromHalf(bytes.readUInt16LE(2 * half)));
    }
  }
  return planes;
}
