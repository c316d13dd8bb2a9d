// The scene that an element's attributes name.
import { requireWebGpu } from '../ocean/adapter.ts';
import { sharedDevice } from '../ocean/device.ts';
import { downloadWhole } from '../ocean/download.ts';
import { decodeScene } from '../ocean/links.ts';
import { decodeSceneLightly, engineFor } from '../ocean/open-sea.ts';
import { DEFAULT_PRESET, presetText } from '../ocean/presets.ts';
import { readText } from '../ocean/text.ts';
import type { SceneSource } from '../ocean/types.ts';
import { type EngineLoader, loadEngine } from '../ocean/wasm.ts';
import { SCENE_ATTRIBUTES } from './attributes.ts';

export interface Source {
  scene: SceneSource | Promise<SceneSource>;
  /** The assets of a scene file lie beside it. */
  baseUrl: string;
  /** The one to start with, if not the whole. */
  engine?: EngineLoader;
}

/**
 * The engine comes side by side with the scene, where the scene's name tells which. Where there is no WebGPU this
 * refuses, and neither is fetched.
 */
export async function fetchSource(element: HTMLElement): Promise<Source> {
  requireWebGpu();
  const [given, src, preset] = SCENE_ATTRIBUTES.map((name) => element.getAttribute(name)?.trim());
  // Among several, another may need the whole engine, and then the page would fetch both. A shadow root hides them.
  const isAlone =
    !(element.getRootNode() instanceof ShadowRoot) && document.getElementsByTagName(element.localName).length <= 1;
  const read = async (): Promise<Source & { scene: SceneSource }> => {
    if (given?.startsWith('{')) return { scene: given, baseUrl: '' };
    if (given) return { scene: await (isAlone ? decodeSceneLightly : decodeScene)(given), baseUrl: '' };
    if (!src) return { scene: await presetText(preset || DEFAULT_PRESET), baseUrl: '' };
    const { blob, url } = await downloadWhole(src);
    return { scene: await readText(blob), baseUrl: url };
  };
  const reading = read();
  const choose = async () =>
    isAlone ? engineFor(given || src ? (await reading).scene : preset || DEFAULT_PRESET) : loadEngine;
  const choosing = choose();
  const [source, engine] = await Promise.all([reading, choosing, choosing.then(sharedDevice)]);
  return { ...source, engine };
}
