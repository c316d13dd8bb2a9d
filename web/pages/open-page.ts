// What the playground and embed.html share: an ocean that fills the window and shows what the address names.

import { createOcean, decodeScene, type Ocean, OceanError, type Progress, type SceneSource } from '../index.ts';
import { checkQuality } from '../ocean/arguments.ts';
import { startOcean } from '../ocean/create.ts';
import { describeError } from '../ocean/errors.ts';
import { decodeSceneLightly, engineFor } from '../ocean/open-sea.ts';
import { DEFAULT_PRESET, presetText } from '../ocean/presets.ts';
import { notice } from './notice.ts';
import { expectAssetsOf } from './permission.ts';
import { endTask, showTask } from './progress.ts';

/** A scene to open in place of the one that the address names. */
export interface Opening {
  scene: SceneSource;
  baseUrl: string;
}

interface PageOptions {
  instead?: Promise<Opening | undefined>;
  /** The page has no editor, so open sea can do with the smaller engine. */
  onlyShows?: true;
}

export interface OpenPage {
  ocean: Ocean;
  /** What the page has said, if it shows the default scene in place of the one that was asked for. */
  excuse?: string;
}

const TASKS = { flow: 'Working out the flow of', import: 'Reading' };

const query = () => new URLSearchParams(location.search);

/** Also what is left of one, by its start or by its checksum, so that damage is reported. */
export const addressHasLink = () =>
  /^#s($|=|%3D)|\.[0-9a-f]{8}$/i.test(location.hash) || (location.href.endsWith('#') && !query().has('preset'));
export const addressedPreset = () => query().get('preset') || DEFAULT_PRESET;

async function addressedScene(decode: typeof decodeScene): Promise<SceneSource> {
  if (!addressHasLink()) return presetText(addressedPreset());
  const scene = await decode(location.hash);
  expectAssetsOf(scene);
  return scene;
}

function addressedQuality() {
  try {
    return checkQuality(query().get('quality') ?? 'auto');
  } catch (error) {
    notice.error(error);
    return 'auto';
  }
}

const isTheScenesFault = ({ code, path }: OceanError) =>
  path !== undefined || ['damaged-link', 'invalid-scene', 'limit', 'cancelled'].includes(code);

async function start(canvas: HTMLCanvasElement, { instead, onlyShows }: PageOptions): Promise<OpenPage> {
  const firstBakes = new AbortController();
  const cancel = () => (window.ocean ? window.ocean.cancel() : firstBakes.abort());
  const options = {
    signal: firstBakes.signal,
    onProgress: ({ task, id, done, cancelled }: Progress) =>
      done === 1 || cancelled ? endTask(task) : showTask(task, { label: `${TASKS[task]} ${id}`, done, cancel }),
    quality: addressedQuality(),
    paused: query().has('paused'),
    // In a frame, the wheel belongs to the page around it.
    controls: window.parent === window ? ('greedy' as const) : true,
  };
  try {
    const opening = await instead;
    if (opening) return { ocean: await createOcean(canvas, { ...options, ...opening }) };
    // Given a name, the preset and the engine are fetched side by side.
    const scene = addressHasLink()
      ? await addressedScene(onlyShows ? decodeSceneLightly : decodeScene)
      : addressedPreset();
    return { ocean: await startOcean(canvas, { ...options, scene }, { engine: onlyShows && engineFor(scene) }) };
  } catch (error) {
    if (!(error instanceof OceanError && isTheScenesFault(error))) throw error;
    const excuse = `${describeError(error)}\nThis is the default scene instead.`;
    notice.error(excuse);
    return { ocean: await createOcean(canvas, options), excuse };
  }
}

/** The page's ocean, or undefined once the page says why there is none. */
export async function openPage(options: PageOptions): Promise<OpenPage | undefined> {
  document.body.ariaBusy = 'true';
  const page = await start(document.querySelector('canvas') as HTMLCanvasElement, options).catch(notice.fatal);
  document.body.ariaBusy = null;
  if (!page) return undefined;

  const { ocean } = page;
  ocean.addEventListener('error', ({ detail }) => {
    if (detail.code === 'device-lost') notice.fatal(`${detail.message}\nReload the page to carry on.`);
    else notice.error(detail);
  });
  ocean.addEventListener('recover', () => notice.info('The graphics device was reset. The scene carries on.'));
  window.ocean = ocean;
  return page;
}

/** Loads what the address names now, unless `signal` has aborted by the time that it has been read. */
export async function openAddress(ocean: Ocean, signal: AbortSignal): Promise<void> {
  const scene = await addressedScene(decodeSceneLightly);
  if (!signal.aborted) await ocean.setScene(scene);
}

/** Calls `open` for a pasted link, Back or Forward, and shows its failure. `signal` aborts at the next of those. */
export function onNavigation(open: (signal: AbortSignal) => Promise<unknown>): void {
  let latest: AbortController | undefined;
  // Unlike `hashchange`, this also comes between two entries with the same address.
  addEventListener('popstate', () => {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    open(signal).catch((error) => signal.aborted || notice.error(error));
  });
}
