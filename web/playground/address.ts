// Links to the scene on screen, and an address bar that holds one where it fits.
import { encodeScene, type Ocean, OceanError, type Scene } from '../index.ts';
import { MAX_ADDRESS_LENGTH, MAX_LINKED_ASSET_BYTES, viewOf } from '../ocean/links.ts';
import { notice, type Offer } from '../pages/notice.ts';
import { addressHasLink } from '../pages/open-page.ts';
import type { Keeper } from './history/keeper.ts';

/** Browsers throttle, then refuse, a page that rewrites its address often. */
const MIN_INTERVAL_MS = 500;
/** Packing more than this after every edit would make a drag stutter. */
const MAX_FOLLOWED_ASSET_BYTES = 200_000;

const ASSET_REMEDY = 'To share it, save it as a file and send that.';

/** What to do with a scene that a link cannot hold. */
export const saveOffer = (ocean: Ocean): Offer => ({
  label: 'Save file',
  run: async () => (await import('./history/save.ts')).saveScene(ocean),
});

/** Says why there is no link. */
export function tellNoLink(ocean: Ocean, error: unknown): void {
  if (error instanceof OceanError && error.code === 'limit') notice.refusal(error, saveOffer(ocean));
  else notice.error(error);
}

/** Why the address does not hold this scene, if its assets are the reason. */
function addressCaveat({ assetBytes }: Ocean): string | undefined {
  if (assetBytes <= MAX_FOLLOWED_ASSET_BYTES) return undefined;
  const size = `${(assetBytes / 1e6).toFixed(1)} MB`;
  const remedy = assetBytes > MAX_LINKED_ASSET_BYTES ? ASSET_REMEDY : 'Copy link includes them if they fit.';
  return `This scene has ${size} of files, so the address no longer holds it. ${remedy}`;
}

function tooLarge(): OceanError {
  return new OceanError(
    'limit',
    `This scene is too large for a link, so the address does not hold it. ${ASSET_REMEDY}`,
  );
}

function addressWith(hash: string): string {
  const address = new URL(location.href);
  address.searchParams.delete('preset');
  address.hash = hash;
  return address.href;
}

/** The scene, with the relative addresses of its assets made whole unless they mean the same from `reader`. */
function sceneFor(ocean: Ocean, reader?: string): Scene {
  const [scene, checkpoint] = [ocean.getScene(), ocean.checkpoint()];
  checkpoint.free();
  for (const asset of Object.values(scene.assets ?? {})) {
    if (!asset.url) continue;
    const whole = URL.parse(asset.url, checkpoint.baseUrl)?.href;
    if (whole && whole !== URL.parse(asset.url, reader)?.href) asset.url = whole;
  }
  return scene;
}

async function addressOf(ocean: Ocean, changes: Scene, reader?: string): Promise<string> {
  if (ocean.assetBytes > MAX_LINKED_ASSET_BYTES) throw tooLarge();
  const address = addressWith(`s=${await encodeScene({ ...sceneFor(ocean, reader), ...changes })}`);
  if (address.length <= MAX_ADDRESS_LENGTH) return address;
  throw tooLarge();
}

/** An address that opens what is on screen now: the scene, from this viewpoint, at this time. Its link suits any page. */
export const addressOfView = (ocean: Ocean): Promise<string> => addressOf(ocean, viewOf(ocean));

export function followScene(ocean: Ocean, keeper: Keeper): void {
  let stale = false;
  let writing = false;
  let told: string | undefined;

  const tell = (error: unknown) => tellNoLink(ocean, error);

  async function write() {
    writing = true;
    while (stale) {
      stale = false;
      const address = addressCaveat(ocean) ? undefined : await addressOf(ocean, {}, location.href).catch(tell);
      // Better no link than one to an earlier scene.
      history.replaceState(keeper.mark, '', address ?? addressWith(''));
      await new Promise((resolve) => setTimeout(resolve, MIN_INTERVAL_MS));
    }
    writing = false;
  }

  function follow() {
    stale = true;
    if (!writing) write();
  }

  ocean.addEventListener('change', () => {
    const caveat = addressCaveat(ocean);
    // Once, and not after every edit. It waits a task, since whoever made the change may clear the notice.
    if (caveat && caveat !== told) setTimeout(() => notice.append(caveat, saveOffer(ocean)));
    told = caveat;
    follow();
  });
  keeper.addEventListener('change', follow);
  addEventListener('beforeunload', (event) => {
    if (!keeper.isKept && !addressHasLink()) event.preventDefault();
  });
}
