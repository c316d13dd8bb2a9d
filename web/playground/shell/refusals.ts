// The engine names a place by its JSON Pointer. The playground names it as the panel does.
import { OceanError, type Scene } from '../../index.ts';
import { describeError } from '../../ocean/errors.ts';
import { inWords, keyLabel, nameOf } from '../words.ts';

/** `/water/0/path/2/width` becomes "Width (river, path 3)". */
function placeInWords(scene: Scene, pointer: string): string {
  const steps: string[] = [];
  let value: unknown = scene;
  for (const token of pointer.split('/').slice(1)) {
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    value = (value as Record<string, unknown> | undefined)?.[key];
    steps.push(/^\d+$/.test(key) ? nameOf(value, steps.pop() ?? '', Number(key)) : keyLabel(key).toLowerCase());
  }
  const last = steps.pop() ?? '';
  const isInList = /\/\d+\//.test(pointer);
  return `${last.charAt(0).toUpperCase()}${last.slice(1)}${isInList ? ` (${steps.join(', ')})` : ''}`;
}

export function refusalInWords(scene: Scene, error: unknown): string {
  if (!(error instanceof OceanError && error.path && error.message.startsWith(error.path))) return describeError(error);
  return placeInWords(scene, error.path) + inWords(error.message.slice(error.path.length));
}
