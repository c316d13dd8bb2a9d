// What the playground and embed.html share: an ocean that fills the window and shows what the address names.
import { createOcean, decodeScene, type Ocean, OceanError, type Progress, type SceneSource } from '../index.ts';
import { checkQuality } from '../ocean/arguments.ts';
import { describeError } from '../ocean/errors.ts';
import { DEFAULT_PRESET, presetText } from '../ocean/presets.ts';
import { notice } from './notice.ts';
import { endTask, showTask } from './progress.ts';

/** A scene to open in place of the one that the address names. */
export interface Opening {
  scene: SceneSource;
  baseUrl: string;
}

const TASKS = { flow: 'Working out the flow of', import: 'Reading' };

const query = () => new URLSearchParams(location.search);

/** Also what is left of one, by its start or by its checksum, so that damage is reported. */
export const addressHasLink = () =>
  /^#s($|=|%3D)|\.[0-9a-f]{8}$/i.test(location.hash) || (location.href.endsWith('#') && !query().has('preset'));
export const addressedPreset = () => query().get('preset') || DEFAULT_PRESET;

function addressedScene(): Promise<SceneSource> {
  return addressHasLink() ? decodeScene(location.hash) : presetText(addressedPreset());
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

async function start(canvas: HTMLCanvasElement, instead?: Promise<Opening | undefined>): Promise<Ocean> {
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
    if (opening) return await createOcean(canvas, { ...options, ...opening });
    // Given a name, createOcean fetches the preset and the engine side by side.
    const scene = addressHasLink() ? await addressedScene() : addressedPreset();
    return await createOcean(canvas, { ...options, scene });
  } catch (error) {
    if (!(error instanceof OceanError && isTheScenesFault(error))) throw error;
    // The history entry names the kept work, which edits of the default scene would otherwise overwrite.
    if (error.code === 'cancelled') history.replaceState(null, '');
    notice.error(`${describeError(error)}\nThis is the default scene instead.`);
    return createOcean(canvas, options);
  }
}

/** The page's ocean, or undefined once the page says why there is none. */
export async function openPage(instead?: Promise<Opening | undefined>): Promise<Ocean | undefined> {
  document.body.ariaBusy = 'true';
  const ocean = await start(document.querySelector('canvas') as HTMLCanvasElement, instead).catch(notice.fatal);
  document.body.ariaBusy = null;
  if (!ocean) return undefined;

  ocean.addEventListener('error', ({ detail }) => {
    if (detail.code === 'device-lost') notice.fatal(`${detail.message}\nReload the page to carry on.`);
    else notice.error(detail);
  });
  ocean.addEventListener('recover', () => notice.info('The graphics device was reset. The scene carries on.'));
  addEventListener('hashchange', () => {
    addressedScene()
      .then((scene) => ocean.setScene(scene))
      .then(notice.clear, notice.error);
  });
  window.ocean = ocean;
  return ocean;
}
