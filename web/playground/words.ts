import { keyLabel, toLabel } from '../ocean/words.ts';

export { keyLabel, toLabel };

/** Text that names fields as the scene's JSON does, with them spelled as words. */
export const inWords = (text: string): string =>
  text
    .replaceAll('`', '')
    .replace(/"[^"]*"|\b[a-z]+(?:[A-Z][a-z]+)+\b/g, (name) => (name[0] === '"' ? name : keyLabel(name).toLowerCase()));

/** What a water body, an object or another item of a list is called. */
export function nameOf(item: unknown, noun: string, index: number): string {
  return (item as { id?: string } | undefined)?.id || `${noun} ${index + 1}`;
}

/** What the items of each list of things are called. */
const LIST_NOUNS: Record<string, string> = {
  water: 'water',
  objects: 'object',
  zones: 'zone',
  gauges: 'gauge',
  disturbances: 'disturbance',
  sea: 'wave field',
  waves: 'wave',
  path: 'point',
  outline: 'point',
  points: 'point',
  holes: 'hole',
  parts: 'part',
  ballast: 'load',
  pontoons: 'pontoon',
  mooring: 'line',
  sails: 'sail',
  course: 'mark',
  numbers: 'track',
  keys: 'key',
  nodes: 'node',
};

/** Undefined for a list of plain numbers. */
export const nounOfList = (key: string) => (Object.hasOwn(LIST_NOUNS, key) ? LIST_NOUNS[key] : undefined);

const CHANNELS = ['Red', 'Green', 'Blue'];
const PART_NAMES: Record<string, string[]> = {
  area: ['West', 'North', 'East', 'South'],
  heightRange: ['Low', 'High'],
  foamThreshold: ['Starts', 'Full'],
  absorption: CHANNELS,
  scattering: CHANNELS,
};

/** What the numbers of a vector are called. Two are a point on the ground, unless `isOnGround` denies it. */
export function partNames(key: string, size: number, isOnGround = size === 2): string[] {
  if (Object.hasOwn(PART_NAMES, key)) return PART_NAMES[key] as string[];
  return size > 4 ? [] : [...(isOnGround ? 'XZ' : 'XYZW'.slice(0, size))];
}

export const partLabel = (whole: string, part: string) => `${whole} ${part.length > 1 ? part.toLowerCase() : part}`;
