// The scene that an element's attributes name.
import { sharedDevice } from '../ocean/device.ts';
import { downloadWhole } from '../ocean/download.ts';
import { decodeScene } from '../ocean/links.ts';
import { DEFAULT_PRESET, presetText } from '../ocean/presets.ts';
import { readText } from '../ocean/text.ts';
import type { SceneSource } from '../ocean/types.ts';
import { SCENE_ATTRIBUTES } from './attributes.ts';

export interface Source {
  scene: SceneSource | Promise<SceneSource>;
  /** The assets of a scene file lie beside it. */
  baseUrl: string;
}

async function readSource(element: HTMLElement): Promise<Source> {
  const [given, src, preset] = SCENE_ATTRIBUTES.map((name) => element.getAttribute(name)?.trim());
  if (given) return { scene: given.startsWith('{') ? given : await decodeScene(given), baseUrl: '' };
  if (src) {
    const { blob, url } = await downloadWhole(src);
    return { scene: await readText(blob), baseUrl: url };
  }
  return { scene: await presetText(preset || DEFAULT_PRESET), baseUrl: '' };
}

/** The engine comes side by side with the scene. Where there is no WebGPU this refuses, and neither is fetched. */
export async function fetchSource(element: HTMLElement): Promise<Source> {
  const [, source] = await Promise.all([sharedDevice(), readSource(element)]);
  return source;
}
