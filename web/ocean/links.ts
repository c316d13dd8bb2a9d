import type { Scene } from '../generated/scene.d.ts';
import { rethrow } from './errors.ts';
import { sceneText } from './scene-text.ts';
import type { SceneSource } from './types.ts';
import { loadEngine } from './wasm.ts';

/** The text that follows `#s=` in a link to this scene. Needs no GPU. */
export function encodeScene(scene: SceneSource): Promise<string> {
  return Promise.all([loadEngine(), sceneText(scene)])
    .then(([engine, text]) => engine.encodeScene(text))
    .catch(rethrow);
}

/** The scene in a link's text, or in a whole address that ends in `#s=` and that text. Needs no GPU. */
export function decodeScene(link: string): Promise<Scene> {
  return loadEngine()
    .then((engine) => JSON.parse(engine.decodeScene(String(link).replace(/^[^#]*#s=/, ''))))
    .catch(rethrow);
}
