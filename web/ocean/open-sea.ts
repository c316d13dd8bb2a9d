// Chooses between the whole engine and the smaller one for open sea. It only guesses, since the engine itself decides.
import type { Scene } from '../generated/scene.d.ts';
import { decodeSceneWith, linkIn } from './links.ts';
import { isPresetName, OPEN_SEA_PRESETS } from './presets.ts';
import type { SceneSource } from './types.ts';
import {
  compile,
  ENGINE,
  type Engine,
  type EngineLoader,
  loadEngine,
  modulesInUse,
  needsWholeEngine,
  once,
  start,
} from './wasm.ts';

const BEYOND_OPEN_SEA = /"terrain"\s*:\s*\{|"objects"\s*:\s*\[\s*\{|"(river|custom|solitary)"/;
/** A longer link is seldom of open sea, and this one cannot unpack to much. */
const MAX_PEEKED_LINK = 4000;

async function fetchOpenSea(): Promise<Engine> {
  const compiled = compile(new URL('../generated/spindrift_sea_bg.wasm', import.meta.url));
  const [bindings] = await Promise.all([import('../generated/spindrift_sea.js'), compiled]);
  // Its classes have the same members as the whole engine's, less those that it is never asked for.
  return { ...(await start(bindings, compiled)), isWhole: false } as unknown as Engine;
}

/** A site that hosts only the whole engine still works. */
const fetchOrFallBack = () => fetchOpenSea().catch(loadEngine);
/** A page of one file carries the whole engine alone. */
const loadOpenSea: EngineLoader = import.meta.env.MODE === 'standalone' ? loadEngine : once(fetchOrFallBack);

/** The engine that takes the least to fetch, for a scene or a preset's name. */
export function engineFor(scene: SceneSource): EngineLoader {
  const text = typeof scene === 'string' ? scene : JSON.stringify(scene);
  const isOpenSea = isPresetName(text) ? OPEN_SEA_PRESETS.includes(text) : !BEYOND_OPEN_SEA.test(text);
  return isOpenSea && !modulesInUse.has(ENGINE.href) ? loadOpenSea : loadEngine;
}

async function engineForLink(link: string): Promise<EngineLoader> {
  if (link.length > MAX_PEEKED_LINK) return loadEngine;
  const body = atob(`${link.split('.')[1]}`.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = new Blob([Uint8Array.from(body, (letter) => letter.charCodeAt(0))]);
  return engineFor(await new Response(packed.stream().pipeThrough(new DecompressionStream('deflate-raw'))).text());
}

/** `decodeScene`, by the engine that will show it. */
export async function decodeSceneLightly(address: string): Promise<Scene> {
  // The engine says what is wrong with a damaged link.
  const load = await engineForLink(linkIn(address)).catch(() => loadEngine);
  return decodeSceneWith(load, address).catch((error) => {
    if (!needsWholeEngine(error)) throw error;
    return decodeSceneWith(loadEngine, address);
  });
}
