import type { Scene } from '../generated/scene.d.ts';
import { rethrow } from './errors.ts';
import type { Ocean } from './ocean.ts';
import { parseScene, sceneText } from './scene-text.ts';
import { type Moment, roundedView } from './snapshot.ts';
import type { SceneSource } from './types.ts';
import { type EngineLoader, loadEngine } from './wasm.ts';

/** Firefox's limit, the lowest among browsers with WebGPU. */
export const MAX_ADDRESS_LENGTH = 2 ** 20;
/** More than this never packs small enough. */
export const MAX_LINKED_ASSET_BYTES = 10_000_000;

/** A link inflates to at least this much before it is refused as a bomb. */
const ALWAYS_OPENED_BYTES = 2 ** 23;

/** The text that follows `#s=` in a link to this scene. Needs no GPU. */
export function encodeScene(scene: SceneSource): Promise<string> {
  return encodeSceneWith(loadEngine, scene);
}

export function encodeSceneWith(load: EngineLoader, scene: SceneSource): Promise<string> {
  return Promise.all([load(), sceneText(scene)])
    .then(async ([engine, text]) => {
      const packed = new Blob([engine.compactScene(text)]).stream().pipeThrough(new CompressionStream('deflate-raw'));
      const link = engine.frameLink(new Uint8Array(await new Response(packed).arrayBuffer()));
      // Its maker should hear of that refusal, and not its reader. A character is at most three bytes.
      if (3 * text.length > ALWAYS_OPENED_BYTES) engine.decodeScene(link);
      return link;
    })
    .catch(rethrow);
}

/** Browsers and chat programs escape characters in an address, and some hang their own parameters on its end. */
export function linkIn(address: string): string {
  const unescaped = address.replace(/%([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return unescaped.replace(/^[^#]*#s=/, '').replace(/(\.[0-9a-f]{8})[?&].*/s, '$1');
}

/** The scene in a link's text, or in a whole address that ends in `#s=` and that text. Needs no GPU. */
export function decodeScene(link: string): Promise<Scene> {
  return decodeSceneWith(loadEngine, link);
}

export function decodeSceneWith(load: EngineLoader, link: string): Promise<Scene> {
  return load()
    .then((engine) => parseScene(engine.decodeScene(linkIn(String(link)))))
    .catch(rethrow);
}

/** The camera and the time as a link carries them. */
export const viewOf = (ocean: Ocean): Moment => roundedView(ocean.sceneCamera, ocean.time);
