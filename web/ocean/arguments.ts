// Checks on what callers pass, since most of them write plain JavaScript.
import { OceanError } from './errors.ts';
import { nameMeant, slipIn } from './slips.ts';
import type {
  Disturbance,
  GroundPoint,
  Helm,
  OceanOptions,
  Picked,
  Quality,
  SceneOptions,
  Selected,
  Vector,
} from './types.ts';
import { parseUrl } from './url.ts';

export const QUALITIES: readonly Quality[] = ['auto', 'low', 'medium', 'high', 'ultra'];

export function checkQuality(name: string): Quality {
  const quality = QUALITIES.find((known) => known === name);
  if (quality) return quality;
  throw new OceanError('invalid-argument', `There is no quality "${name}". Choose from: ${QUALITIES.join(', ')}.`);
}

/** The fields that a scene most often has, which are easily passed in place of `{ scene }`. */
const SCENE_FIELDS = ['version', 'title', 'water', 'objects', 'terrain', 'camera', 'sky'];

export function checkOptions(call: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  const refuse = (message: string) => new OceanError('invalid-argument', message);
  const takesScene = names.includes('scene');
  const wrapIt = 'A scene goes in the option of that name: { scene }.';
  if (typeof options !== 'object' || !options || Array.isArray(options)) {
    const hint = takesScene && typeof options === 'string' ? ` ${wrapIt}` : '';
    throw refuse(`Expected the options of ${call} in an object, like { ${names[0]} }.${hint}`);
  }
  const slip = slipIn(options);
  if (slip) throw refuse(`Expected the options of ${call}, and got ${slip}`);
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  if (unknown === undefined) return;
  const meant = nameMeant(unknown, names);
  const choices = meant ? `Did you mean "${meant}"?` : `Choose from: ${names.join(', ')}.`;
  throw refuse(
    `${call} has no option "${unknown}". ${takesScene && SCENE_FIELDS.includes(unknown) ? wrapIt : choices}`,
  );
}

export function baseUrlOf({ baseUrl = '' }: SceneOptions = {}): string {
  return parseUrl(baseUrl, globalThis.document?.baseURI)?.href ?? String(baseUrl);
}

export function checkSeconds(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw new OceanError('invalid-argument', `Expected a number of seconds, zero or more, and got ${seconds}.`);
}

export function checkTime(time: number): number {
  if (Number.isFinite(time) && Math.abs(time) <= 4e9) return time;
  throw new OceanError('invalid-argument', `Expected a time within 4,000,000,000 s of 0, and got ${time}.`);
}

/** A frame takes four steps at most, so more could not be kept up. */
export function checkSpeed(speed: number): number {
  if (Number.isFinite(speed) && speed > 0 && speed <= 4) return speed;
  throw new OceanError('invalid-argument', `Expected a speed over 0 and up to 4, and got ${speed}.`);
}

export function checkThreads(threads: number): number {
  if (Number.isInteger(threads) && threads >= 0) return threads;
  throw new OceanError('invalid-argument', `Expected a whole number of threads, zero or more, and got ${threads}.`);
}

/** The points' coordinates in a row, as the engine takes them. */
export function packPoints(points: readonly GroundPoint[]): Float64Array {
  if (!Array.isArray(points)) throw new OceanError('invalid-argument', 'Expected a list of [x, z] points.');
  const packed = new Float64Array(2 * points.length);
  for (const [index, point] of points.entries()) {
    if (point?.length !== 2 || !Number.isFinite(point[0]) || !Number.isFinite(point[1])) {
      throw new OceanError('invalid-argument', `Point ${index} is not a pair of finite numbers [x, z].`);
    }
    packed.set(point, 2 * index);
  }
  return packed;
}

export function checkId(id: string): string {
  if (typeof id === 'string') return id;
  throw new OceanError('invalid-argument', `Expected an object's id, and got ${id}.`);
}

/** What `pick` gives will do, and the terrain then counts as nothing. */
export function checkSelection(thing: Selected | Picked | null): Selected | null {
  if (thing === null || thing?.kind === 'terrain') return null;
  if ((thing?.kind === 'water' || thing?.kind === 'object') && typeof thing.id === 'string') {
    return { kind: thing.kind, id: thing.id };
  }
  throw new OceanError('invalid-argument', 'Expected null, or { kind, id } with a kind of "water" or "object".');
}

export function checkPoint(point: Vector): Vector {
  if (Array.isArray(point) && point.length === 3 && point.every(Number.isFinite)) return [...point];
  throw new OceanError('invalid-argument', 'Expected a point [x, y, z] of finite numbers.');
}

/** The engine checks its fields. */
export function checkDisturbance(disturbance: Disturbance): Disturbance {
  if (typeof disturbance === 'object' && disturbance && !Array.isArray(disturbance)) return disturbance;
  throw new OceanError('invalid-argument', 'Expected one disturbance, like { type: "drop", position: [x, z] }.');
}

export function checkHelm(helm: Partial<Helm>): Helm {
  checkOptions('drive', helm, ['throttle', 'rudder', 'sheet']);
  const { throttle = 0, rudder = 0, sheet } = helm;
  if (sheet !== undefined && !(Number.isFinite(sheet) && sheet >= 0 && sheet <= 1)) {
    throw new OceanError('invalid-argument', `Expected a sheet from 0 to 1, and got ${sheet}.`);
  }
  if ([throttle, rudder].every((value) => Number.isFinite(value) && Math.abs(value) <= 1))
    return { throttle, rudder, sheet };
  throw new OceanError(
    'invalid-argument',
    `Expected a throttle and a rudder from -1 to 1, and got ${throttle} and ${rudder}.`,
  );
}

export function checkBakeOptions({ onProgress, signal }: OceanOptions): void {
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw new OceanError('invalid-argument', 'Expected onProgress to be a function.');
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    throw new OceanError('invalid-argument', 'Expected signal to be an AbortSignal.');
}
