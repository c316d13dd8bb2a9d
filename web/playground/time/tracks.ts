// Edits of a scene's keyframes. Each gives new keyframes, and leaves the old as they are.
import { NUMBER_KEY_DEFAULTS } from '../../generated/defaults.ts';
import type { Scene } from '../../index.ts';

export type Keyframes = NonNullable<Scene['keyframes']>;
export type NumberTrack = NonNullable<Keyframes['numbers']>[number];
type NumberKey = NonNullable<NumberTrack['keys']>[number];
type CameraKey = NonNullable<NonNullable<Keyframes['camera']>['keys']>[number];
export type Key = NumberKey & CameraKey;

export interface Track {
  keys?: Key[];
  repeat?: boolean;
}

/** Stands in for the JSON Pointer of a number, where the track is the camera's. */
export const CAMERA = '/camera';

export const timeOf = (key: Key): number => key.time ?? NUMBER_KEY_DEFAULTS.time;

export function tracksOf({ camera, numbers = [] }: Keyframes = {}): Map<string, Track> {
  const tracks = numbers.map((track): [string, Track] => [track.target ?? '', track]);
  return new Map(camera?.keys?.length ? [[CAMERA, camera], ...tracks] : tracks);
}

/** A track that is left with no keys goes, and so do keyframes that are left with no tracks. */
export function withTrack(keyframes: Keyframes | undefined, target: string, changes: Track): Keyframes | undefined {
  const tracks = tracksOf(keyframes);
  const track = { ...(target !== CAMERA && { target }), ...tracks.get(target), ...changes };
  if (track.keys?.length) tracks.set(target, track);
  else tracks.delete(target);
  const numbers = [...tracks].flatMap(([name, other]) => (name === CAMERA ? [] : other));
  const camera = tracks.get(CAMERA);
  return tracks.size === 0 ? undefined : { ...(camera && { camera }), ...(numbers.length > 0 && { numbers }) };
}

/** In order of time. A key that was at that time gives way, but for what the new one does not say. */
export function withKey(keys: Key[] = [], key: Key): Key[] {
  const isThen = (other: Key) => timeOf(other) === timeOf(key);
  return [...keys.filter((other) => !isThen(other)), { ...keys.find(isThen), ...key }].sort(
    (a, b) => timeOf(a) - timeOf(b),
  );
}
