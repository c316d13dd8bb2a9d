// A number that has keyframes is what they make of it now. Controls show that, and changing it sets a key.
import { NUMBER_KEY_DEFAULTS } from '../../generated/defaults.ts';
import type { Ocean } from '../../index.ts';
import { valueAt } from '../../ocean/pointer.ts';
import { toThousandths } from '../../ocean/vectors.ts';
import { notice } from '../../pages/notice.ts';
import type { Workspace } from '../workspace.ts';
import { type Track, timeOf, tracksOf, withKey, withTrack } from './tracks.ts';

export const timeNow = ({ time }: Ocean) => toThousandths(time);

function trackAt({ scene }: Workspace, pointer: string): Track | undefined {
  return scene.keyframes?.numbers?.find(({ target, keys }) => target === pointer && keys?.length);
}

/** A key beyond the ends of a track that repeats would stretch its period, so this is the same moment of its first run. */
function timeIn({ keys = [], repeat }: Track, ocean: Ocean): number {
  const [first = 0, last = 0] = [keys[0]?.time, keys.at(-1)?.time];
  const [now, period] = [timeNow(ocean), last - first];
  if (!repeat || period <= 0 || (now >= first && now <= last)) return now;
  return toThousandths(now - period * Math.floor((now - first) / period));
}

/** Undefined if the number has no keys. */
export function keyedValue(workspace: Workspace, pointer: string): number | undefined {
  const track = trackAt(workspace, pointer);
  if (!track) return undefined;
  const time = timeIn(track, workspace.ocean);
  const key = track.keys?.find((key) => timeOf(key) === time);
  return key ? (key.value ?? NUMBER_KEY_DEFAULTS.value) : Number(workspace.ocean.getKeyed(pointer)?.toPrecision(5));
}

/** The scene's number, vector or group at a pointer, with its own numbers as their keys have them now. */
export function withKeyed<T>(workspace: Workspace, pointer: string, value: T): T {
  if (typeof value !== 'object' || !value) return (keyedValue(workspace, pointer) ?? value) as T;
  const changes = (workspace.scene.keyframes?.numbers ?? []).flatMap(({ target = '' }) => {
    const cut = target.lastIndexOf('/');
    const now = target.slice(0, cut) === pointer ? keyedValue(workspace, target) : undefined;
    return now === undefined ? [] : [[target.slice(cut + 1), now]];
  });
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, Object.fromEntries(changes));
}

/** Whether tracks would overrule this edit of a number or a vector. */
export function isKeyed(workspace: Workspace, pointer: string, value: unknown): boolean {
  if (typeof value === 'number') return Boolean(trackAt(workspace, pointer));
  return (
    Array.isArray(value) && value.some((part, at) => typeof part === 'number' && trackAt(workspace, `${pointer}/${at}`))
  );
}

async function setKey(workspace: Workspace, pointer: string, value: number): Promise<boolean> {
  const { ocean, scene } = workspace;
  // Or a drag would leave a key in every frame.
  ocean.pause();
  const track = tracksOf(scene.keyframes).get(pointer) ?? {};
  const time = timeIn(track, ocean);
  const keys = withKey(track.keys, { time, value });
  const isSet = await workspace.set('/keyframes', withTrack(scene.keyframes, pointer, { keys }));
  if (isSet) notice.info(`This number has keyframes, so that set its key at ${time} s.`);
  return isSet;
}

/** Makes an edit for which `isKeyed` holds. False if it is refused. */
export function setKeyed(workspace: Workspace, pointer: string, value: number | number[]): Promise<boolean> {
  if (typeof value === 'number') return setKey(workspace, pointer, value);
  return workspace.asOneStep(async () => {
    const own = valueAt(workspace.scene, pointer) as number[] | undefined;
    const plain = [...value];
    for (const [at, part] of value.entries()) {
      const now = keyedValue(workspace, `${pointer}/${at}`);
      if (now === undefined) continue;
      if (now !== part && !(await setKey(workspace, `${pointer}/${at}`, part))) return false;
      plain[at] = own?.[at] ?? part;
    }
    return String(plain) === String(own) || workspace.set(pointer, plain);
  });
}

/** Calls `show` whenever time has moved a keyed number. */
export function watchKeyed(workspace: Workspace, show: () => void): void {
  let shown = '';
  function check() {
    const now = String(
      workspace.scene.keyframes?.numbers?.map(({ target = '' }) => keyedValue(workspace, target)) ?? '',
    );
    if (now !== shown) show();
    shown = now;
  }
  for (const type of ['advance', 'seek']) workspace.ocean.addEventListener(type, check);
  workspace.addEventListener('change', () => {
    shown = '?';
  });
}
