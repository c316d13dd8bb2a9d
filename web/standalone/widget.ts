// `widget.js`: the notebook's side of the Python package's `Ocean`, for anywidget.
import type { AnyModel, Render } from '@anywidget/types';
import type { Ocean } from '../index.ts';
import { makePoster } from '../ocean/poster.ts';
import type { Edit } from './edits.ts';
import type * as Engine from './engine.ts';
import { type RecordRequest, record } from './record.ts';

/** With no `record`, it asks for the scene. */
interface Question {
  serial: number;
  record?: RecordRequest;
}

/** As `widget.py` has it. */
interface State {
  _files: Record<string, DataView<ArrayBuffer>>;
  _opening: string;
  _edits: Edit[];
  _questions: Question[];
  _attributes: Record<string, string>;
  paused: boolean;
  quality: string;
}

type Model = AnyModel<State>;

/** A slider's drag is many edits, and a poster is not free. */
const POSTER_AFTER_MS = 1500;
/** Each widget gets its own copy of this script, and they must share one engine. */
const ENGINE = Symbol.for('spindrift-ocean engine');

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

async function importEngine(packed: BlobPart): Promise<typeof Engine> {
  const text = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  return import(/* @vite-ignore */ URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
}

async function loadEngine(model: Model): Promise<typeof Engine> {
  const page = globalThis as { [ENGINE]?: Promise<typeof Engine> };
  page[ENGINE] ??= importEngine(model.get('_files')['standalone.js'] as BlobPart);
  const engine = await page[ENGINE];
  for (const [name, packed] of Object.entries(model.get('_files'))) engine.carry(name, () => packed);
  return engine;
}

/** Returns what does the edits and answers the questions that Python has sent since it was last called, in their order. */
function requestsOf(model: Model, tell: (error: unknown) => void) {
  let done = 0;
  async function edit(ocean: Ocean, [serial, pointer, json]: Edit): Promise<void> {
    await ocean.set(pointer, json === null ? undefined : JSON.parse(json)).catch((error) => {
      model.send({ kind: 'refused', serial, message: messageOf(error) });
      tell(error);
    });
  }
  async function answer(ocean: Ocean, { serial, record: request }: Question): Promise<void> {
    if (!request) return model.send({ kind: 'scene', serial, scene: ocean.getScene() });
    const wasPaused = ocean.paused;
    ocean.pause();
    try {
      const { heights, times, ...rest } = await record(await loadEngine(model), ocean, request);
      model.send({ kind: 'record', serial, ...rest }, undefined, [heights.buffer, times.buffer] as ArrayBuffer[]);
    } catch (error) {
      model.send({ kind: 'refused', serial, message: messageOf(error) });
    }
    if (!wasPaused) ocean.play();
  }
  return async (ocean: Ocean, isNew: boolean): Promise<void> => {
    if (isNew) done = 0;
    const edits = model.get('_edits').map((one) => ({ serial: one[0], run: () => edit(ocean, one) }));
    const answers = model.get('_questions').map((one) => ({ serial: one.serial, run: () => answer(ocean, one) }));
    for (const { serial, run } of [...edits, ...answers].sort((a, b) => a.serial - b.serial)) {
      if (serial <= done) continue;
      done = serial;
      await run();
    }
  };
}

const render: Render<State> = async ({ model, el }) => {
  await loadEngine(model);
  const [element, message] = [document.createElement('spindrift-ocean'), document.createElement('p')];
  message.role = 'alert';
  const tell = (error: unknown) => {
    message.textContent = messageOf(error);
  };
  const serve = requestsOf(model, tell);
  let turn = Promise.resolve();
  let served: Ocean | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function catchUp(): Promise<void> {
    await loadEngine(model);
    const isNew = element.scene !== model.get('_opening');
    if (isNew) element.scene = model.get('_opening');
    const ocean = await element.ready;
    // A notebook may take a cell off the page, and the element then comes back with a new ocean.
    await serve(ocean, isNew || ocean !== served);
    served = ocean;
    clearTimeout(timer);
    const sendPoster = async () => model.send({ kind: 'poster', poster: await makePoster(ocean) });
    // It fails only when the ocean has gone.
    timer = setTimeout(() => sendPoster().catch(() => {}), POSTER_AFTER_MS);
  }
  const update = () => {
    turn = turn.then(catchUp).catch((error) => model.send({ kind: 'failed', message: messageOf(error) }));
  };

  for (const [name, value] of Object.entries(model.get('_attributes'))) element.setAttribute(name, value);
  // Each on its own, since the reader may have paused it.
  for (const name of ['paused', 'quality'] as const) {
    const apply = () => Object.assign(element, { [name]: model.get(name) });
    model.on(`change:${name}`, apply);
    apply();
  }
  element.scene = model.get('_opening');
  element.style.maxWidth = '960px';
  el.append(element, message);
  model.on('change:_opening change:_edits change:_questions', update);
  element.addEventListener('load', update);
  update();
  return () => clearTimeout(timer);
};

export default { render };
