// A scene's source, which crosses to and from the engine as JSON text.
import type { Scene } from '../generated/scene.d.ts';
import { describeError, OceanError } from './errors.ts';
import { pointerTo } from './pointer.ts';
import { isPresetName, presetText } from './presets.ts';
import { slipIn } from './slips.ts';
import type { SceneSource } from './types.ts';

export async function sceneText(source: SceneSource, signal?: AbortSignal): Promise<string> {
  if (source instanceof URL) {
    throw new OceanError('invalid-argument', 'Expected a scene, and got a URL. Fetch it, and pass its text.');
  }
  if (typeof source !== 'string') return toJson(source, '');
  return isPresetName(source) ? presetText(source, signal) : source;
}

/** For text that the engine or this page has written. What people write may have comments, and only the engine reads that. */
export const parseScene = (text: string): Scene => JSON.parse(text);

/**
 * `JSON.stringify` for the value at `pointer`, except that typed arrays become arrays, and that it refuses what would
 * silently turn into something else: NaN and infinities into null, and a Promise or a File into `{}`.
 */
export function toJson(value: unknown, pointer: string): string {
  const pointers = new Map<unknown, string>();
  function replace(this: unknown, key: string, item: unknown) {
    const here = () => (pointers.has(this) ? `${pointers.get(this)}${pointerTo(key)}` : pointer);
    if (typeof item === 'number' && !Number.isFinite(item)) {
      throw new OceanError('invalid-scene', `Expected a finite number, found ${item}.`, here());
    }
    const slip = slipIn(item);
    if (slip) throw new OceanError('invalid-argument', `Expected plain data, and got ${slip}`, here());
    if (typeof item !== 'object' || !item) return item;
    const plain = ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
    pointers.set(plain, here());
    return plain;
  }
  try {
    return JSON.stringify(value, replace) ?? 'null';
  } catch (error) {
    if (error instanceof OceanError) throw error;
    const code = error instanceof RangeError ? 'limit' : 'invalid-scene';
    throw new OceanError(code, `This cannot be written as JSON: ${describeError(error)}`, pointer);
  }
}
