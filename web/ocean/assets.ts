// Fetching a scene's assets. A scene may come from a stranger's link, so it gets no more than any visitor would.

import type { Scene } from '../generated/scene.d.ts';
import { heightmapAsset } from './authored.ts';
import { type Downloaded, downloadWhole, hasFault } from './download.ts';
import { OceanError } from './errors.ts';
import { pointerTo } from './pointer.ts';
import { parseUrl } from './url.ts';

/** Neither cookies nor the page's address are sent. */
const ANONYMOUS: RequestInit = { credentials: 'omit', referrerPolicy: 'no-referrer' };

/** Resolves if a file may be fetched from elsewhere. An address of the page's own origin is one that redirects away. */
export type Permission = (url: URL, signal: AbortSignal) => Promise<void>;

let permission: Permission | undefined;

/** From now on, no ocean of this page fetches an asset from another origin until `ask` has allowed it. */
export function requirePermission(ask: Permission): void {
  permission = ask;
}

export const assetPointer = (name: string): string => pointerTo('assets', name);

/** The names of the assets that are a scene's meshes, its heightmap and its panorama. */
export function usedAssets(scene: Scene): string[] {
  const meshes = (scene.objects ?? []).flatMap(({ shape }) => (shape && 'asset' in shape && shape.asset) || []);
  return meshes.concat(heightmapAsset(scene) ?? [], scene.sky?.environment ?? []);
}

export function assetUrl(address: string, base: string | URL): URL {
  const url = parseUrl(address, base);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new OceanError('load-failed', 'An asset needs an http or https address, with no user name or password.');
}

export async function fetchAsset(url: URL, signal: AbortSignal): Promise<Downloaded> {
  if (url.origin !== globalThis.origin) await permission?.(url, signal);
  return fetchPermitted(url, signal);
}

/** A file that `from` names. It is on the host that served `from`, so there is nothing new to ask. */
export async function fetchBeside(path: string, from: Downloaded, signal: AbortSignal): Promise<Downloaded> {
  // A full path is from the author's own machine, and only its last part means anything here.
  const parts = path.split(/[/\\]/).slice(/^[/\\]|:/.test(path) ? -1 : 0);
  return fetchPermitted(assetUrl(parts.map(encodeURIComponent).join('/'), from.url), signal);
}

async function fetchPermitted(url: URL, signal: AbortSignal): Promise<Downloaded> {
  const options = { ...ANONYMOUS, signal };
  if (!permission || url.origin !== globalThis.origin) return downloadWhole(url, options);
  // A redirect on the page's own site must not be a way round the question. Browsers do not tell where one leads.
  try {
    return await downloadWhole(url, { ...options, redirect: 'manual' });
  } catch (error) {
    if (!hasFault(error, 'redirect')) throw error;
  }
  try {
    return await downloadWhole(url, { ...options, mode: 'same-origin' });
  } catch (error) {
    if (!hasFault(error, 'network')) throw error;
  }
  await permission(url, signal);
  return downloadWhole(url, options);
}
