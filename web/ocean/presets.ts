import { downloadWhole } from './download.ts';
import { OceanError } from './errors.ts';

export const DEFAULT_PRESET = 'island';
/** Their engine is chosen before they have come. */
export const OPEN_SEA_PRESETS = ['open-sea', 'storm', 'sunset'];

export const isPresetName = (text: string): boolean => /^[\w-]{1,64}$/.test(text);

const files = import.meta.glob<string>('../../scenes/*.json', { query: '?url', import: 'default', eager: true });
const urls = new Map(Object.entries(files).map(([file, url]) => [file.replace(/^.*\/|\.json$/g, ''), url]));

export const presetNames: readonly string[] = [...urls.keys()];

export async function presetText(name: string, signal?: AbortSignal): Promise<string> {
  const url = urls.get(name);
  if (url) return (await downloadWhole(url, { signal })).blob.text();
  throw new OceanError('invalid-scene', `There is no preset "${name}". The presets are: ${presetNames.join(', ')}.`);
}
