// The address bar. It holds a link to the scene where that fits, and its history entry names the stored work.
import type { Ocean } from '../index.ts';
import { MAX_LINKED_ASSET_BYTES } from '../ocean/links.ts';
import { notice } from '../pages/notice.ts';
import { addressHasLink, onNavigation, openAddress } from '../pages/open-page.ts';
import type { Keeper } from './history/keeper.ts';
import { currentMark, hasVisitedAddress, redirectMark, writeMark } from './history/mark.ts';
import { markedWork, openFound } from './history/reopen.ts';
import { addressOfScene, addressWith, FILE_REMEDY, saveOffer, tellNoLink } from './links.ts';
import { paced } from './shell/paced.ts';
import { commitTyping } from './shell/typing.ts';

/** Browsers throttle, then refuse, a page that rewrites its address often. */
const MIN_INTERVAL_MS = 500;
/** Packing more than this after every edit would make a drag stutter. */
const MAX_FOLLOWED_ASSET_BYTES = 200_000;

/** Why the address does not hold this scene, if its assets are the reason. */
function addressCaveat({ assetBytes }: Ocean): string | undefined {
  if (assetBytes <= MAX_FOLLOWED_ASSET_BYTES) return undefined;
  const size = `${(assetBytes / 1e6).toFixed(1)} MB`;
  const remedy = assetBytes > MAX_LINKED_ASSET_BYTES ? FILE_REMEDY : 'Copy link includes them if they fit.';
  return `This scene has ${size} of files, so the address no longer holds it. ${remedy}`;
}

/** Better no link than one to an earlier scene. */
async function addressNow(ocean: Ocean): Promise<string> {
  const tell = (error: unknown) => tellNoLink(error, saveOffer(ocean));
  return (!addressCaveat(ocean) && (await addressOfScene(ocean).catch(tell))) || addressWith('');
}

/** `isOpen` is false if what the address names failed to open, in which case a reload should try it again. */
export function followScene(ocean: Ocean, keeper: Keeper, isOpen: boolean): void {
  /** Whether the present history entry is that of the scene on screen, and so may be rewritten. */
  let isOurs = isOpen;
  let isNavigating = false;
  let isAsVisited = hasVisitedAddress();
  // A reload may have come before the address had caught up.
  let isStale = isOpen && !isAsVisited;
  let told: string | undefined;

  const rewrite = paced(async () => {
    const hasChanged = isStale;
    isStale = false;
    const address = hasChanged ? await addressNow(ocean) : undefined;
    if (isOurs) writeMark(keeper.isStoring ? { work: keeper.id, isAsVisited } : null, address);
  }, MIN_INTERVAL_MS);

  function update(): void {
    isOurs ||= !isNavigating;
    [isStale, isAsVisited] = [true, false];
    if (isOurs && keeper.isStoring) redirectMark(keeper.id);
    rewrite();
  }

  rewrite();
  keeper.addEventListener('change', update);
  keeper.addEventListener('status', rewrite);
  ocean.addEventListener('change', ({ detail }) => {
    if (isNavigating && detail.path === '') {
      isNavigating = false;
      update();
    }
    const caveat = addressCaveat(ocean);
    // Once, and not after every edit. It waits a task, since whoever made the change may clear the notice.
    if (caveat && caveat !== told) setTimeout(() => notice.append(caveat, saveOffer(ocean)));
    told = caveat;
  });

  onNavigation(async (signal) => {
    if (currentMark()?.work === keeper.id && !isNavigating) return update();
    [isOurs, isNavigating] = [false, true];
    try {
      const isMarked = currentMark() !== undefined;
      const found = isMarked ? await markedWork(keeper.flush()) : undefined;
      if (signal.aborted) return;
      if (found) return await openFound(keeper, found, signal);
      await openAddress(ocean, signal);
      // Work that was not found has been reported.
      if (!isMarked && !signal.aborted) notice.clear();
    } finally {
      if (!signal.aborted) isNavigating = false;
    }
  });

  addEventListener('beforeunload', (event) => {
    commitTyping();
    const isInAddress = isOurs && !isStale && addressHasLink();
    if (keeper.secure().some((id) => id !== keeper.id || !isInAddress)) event.preventDefault();
  });
}
