// A square RGB picture as OpenEXR: scan lines of half floats with ZIP compression, which every engine reads.
import { zlibSync } from 'fflate';

const LINES_A_BLOCK = 16;
const [MAGIC, VERSION, HALF, ZIP, INCREASING_Y] = [20_000_630, 2, 1, 3, 0];

const ints = (...values: number[]) => [...new Uint8Array(new Int32Array(values).buffer)];
const floats = (...values: number[]) => [...new Uint8Array(new Float32Array(values).buffer)];
const name = (text: string) => [...new TextEncoder().encode(text), 0];
const attribute = (key: string, type: string, value: number[]) => [
  ...name(key),
  ...name(type),
  ...ints(value.length),
  ...value,
];

/** The bits of the nearest half float, given a single one with its bits. */
function toHalf(value: number, bits: number): number {
  const sign = (bits >>> 16) & 0x8000;
  if (Math.abs(value) < 2 ** -14) return sign | Math.round(Math.abs(value) * 2 ** 24);
  // Moves the exponent's bias from 127 to 15, and rounds away 13 bits of the fraction.
  return sign | Math.min(0x7bff, ((bits & 0x7fffffff) - (112 << 23) + 0x1000) >>> 13);
}

function header(side: number): number[] {
  const channels = ['B', 'G', 'R'].flatMap((channel) => [...name(channel), ...ints(HALF, 0, 1, 1)]);
  const window = ints(0, 0, side - 1, side - 1);
  return [
    ...ints(MAGIC, VERSION),
    ...attribute('channels', 'chlist', [...channels, 0]),
    ...attribute('compression', 'compression', [ZIP]),
    ...attribute('dataWindow', 'box2i', window),
    ...attribute('displayWindow', 'box2i', window),
    ...attribute('lineOrder', 'lineOrder', [INCREASING_Y]),
    ...attribute('pixelAspectRatio', 'float', floats(1)),
    ...attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    ...attribute('screenWindowWidth', 'float', floats(1)),
    0,
  ];
}

/** Low bytes and then high ones, as differences, deflated; or left as they are where that is no shorter. */
function packed(halves: Uint16Array): Uint8Array {
  const deltas = new Uint8Array(halves.byteLength);
  let [before, at] = [128, 0];
  for (const shift of [0, 8]) {
    for (const half of halves) {
      const byte = (half >> shift) & 0xff;
      deltas[at++] = byte - before + 128;
      before = byte;
    }
  }
  const deflated = zlibSync(deltas, { level: 1 });
  return deflated.length < deltas.length ? deflated : new Uint8Array(halves.buffer);
}

/** `planes` are red, green and blue, top row first. `side` is a multiple of 16. */
export function toExr(planes: Float32Array[], side: number): Uint8Array {
  const channels = planes.toReversed().map((values) => ({ values, bits: new Uint32Array(values.buffer) }));
  const blocks = Array.from({ length: side / LINES_A_BLOCK }, (_, block) => {
    const halves = new Uint16Array(LINES_A_BLOCK * channels.length * side);
    for (let row = block * LINES_A_BLOCK, at = 0; at < halves.length; row++) {
      for (const { values, bits } of channels) {
        for (let texel = row * side; texel < (row + 1) * side; texel++) {
          halves[at++] = toHalf(values[texel] as number, bits[texel] as number);
        }
      }
    }
    return packed(halves);
  });

  const head = header(side);
  // Each block has an offset of 8 bytes after the header, and 8 before it for its first line and its length.
  const file = new Uint8Array(blocks.reduce((sum, { length }) => sum + 16 + length, head.length));
  file.set(head);
  let at = head.length + 8 * blocks.length;
  for (const [index, block] of blocks.entries()) {
    file.set(ints(at, 0), head.length + 8 * index);
    file.set(ints(index * LINES_A_BLOCK, block.length), at);
    file.set(block, at + 8);
    at += 8 + block.length;
  }
  return file;
}
