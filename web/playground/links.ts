// Links to the scene, and what to say when it does not fit in one.

import { encodeScene, type Ocean, OceanError, type Scene } from '../index.ts';
import { MAX_ADDRESS_LENGTH, MAX_LINKED_ASSET_BYTES } from '../ocean/links.ts';
import { parseUrl } from '../ocean/url.ts';
import { notice, type Offer } from '../pages/notice.ts';
import { saveScene } from './history/save.ts';

export const FILE_REMEDY = 'To share it, save it as a file and send that.';

/** What to do with a scene that a link cannot hold. */
export const saveOffer = (ocean: Ocean): Offer => ({ label: 'Save file', run: () => saveScene(ocean) });

/** The same for a link to what is on screen: the file opens as the link would have. */
export const snapshotOffer = (ocean: Ocean): Offer => ({
  label: 'Save file',
  run: () => saveScene(ocean, () => ocean.snapshot()),
});

/** Says why there is no link. */
export function tellNoLink(error: unknown, offer: Offer): void {
  if (error instanceof OceanError && error.code === 'limit') notice.refusal(error, offer);
  else notice.error(error);
}

export function addressWith(hash: string): string {
  const address = new URL(location.href);
  address.searchParams.delete('preset');
  address.hash = hash;
  return address.href;
}

/** Makes the relative addresses of the scene's assets whole, unless they mean the same from `reader`. */
function withAddressesFor(ocean: Ocean, scene: Scene, reader?: string): Scene {
  for (const asset of Object.values(scene.assets ?? {})) {
    if (!asset.url) continue;
    const whole = parseUrl(asset.url, ocean.assetSource.baseUrl)?.href;
    if (whole && whole !== parseUrl(asset.url, reader)?.href) asset.url = whole;
  }
  return scene;
}

const pack = async (scene: Scene) => addressWith(`s=${await encodeScene(scene)}`);

const tooLarge = (cause = '') => new OceanError('limit', `This scene is too large for a link${cause}. ${FILE_REMEDY}`);

/** An address of this page that opens the scene as it was written. */
export async function addressOfScene(ocean: Ocean): Promise<string> {
  const address = await pack(withAddressesFor(ocean, ocean.getScene(), location.href));
  if (address.length <= MAX_ADDRESS_LENGTH) return address;
  throw tooLarge(', so the address does not hold it');
}

export interface ViewLink {
  address: string;
  /** Whether it would be no longer than this, but for the states of the objects. */
  fitsWithoutStates(length: number): Promise<boolean>;
}

/** An address that opens what is on screen now. Its link suits any page. */
export async function linkToView(ocean: Ocean): Promise<ViewLink> {
  if (ocean.assetBytes > MAX_LINKED_ASSET_BYTES) throw tooLarge();
  const scene = withAddressesFor(ocean, await ocean.snapshot());
  const { snapshot, ...atRest } = scene;
  const fitsWithoutStates = async (length: number) => Boolean(snapshot) && (await pack(atRest)).length <= length;
  const address = await pack(scene);
  if (address.length <= MAX_ADDRESS_LENGTH) return { address, fitsWithoutStates };
  throw tooLarge((await fitsWithoutStates(MAX_ADDRESS_LENGTH)) ? ' with the states of its objects' : '');
}
