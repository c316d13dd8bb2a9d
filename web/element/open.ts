// Takes the scene on screen to the playground.
import { OceanError } from '../ocean/errors.ts';
import { encodeSceneWith, MAX_ADDRESS_LENGTH, MAX_LINKED_ASSET_BYTES } from '../ocean/links.ts';
import type { Ocean } from '../ocean/ocean.ts';
import { engineFor } from '../ocean/open-sea.ts';
import { parseUrl } from '../ocean/url.ts';

/** The one beside the published module. An application that has bundled the module has none there, and npm's CDNs
 * serve no pages. */
export function defaultPlayground(): string | undefined {
  const folder = /^([^?#]*\/)spindrift-ocean\.js/.exec(import.meta.url)?.[1];
  const isOnCdn = /\/(npm\/spindrift-ocean|spindrift-ocean@[^/]+)\/dist\/$/.test(folder ?? '');
  return folder && !isOnCdn ? `${folder}index.html` : undefined;
}

export async function openInPlayground(ocean: Ocean, playground: string, baseUrl: string): Promise<void> {
  const address = parseUrl(playground, document.baseURI);
  // embed.html takes this from its address, where anyone could have put a script.
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new OceanError('invalid-argument', `The playground must be at an http(s) address, not "${playground}".`);
  }
  const tooLarge = new OceanError('limit', 'This scene is too large for a link, so it cannot open in the playground.');
  if (ocean.assetBytes > MAX_LINKED_ASSET_BYTES) throw tooLarge;
  const scene = await ocean.snapshot();
  for (const asset of Object.values(scene.assets ?? {})) {
    if (asset?.url) asset.url = new URL(asset.url, baseUrl).href;
  }
  address.hash = `s=${await encodeSceneWith(engineFor(scene), scene)}`;
  if (address.href.length > MAX_ADDRESS_LENGTH) throw tooLarge;
  open(address, '_blank', 'noopener');
}
