// What every export shares: its fields, its button, and its progress bar.
import { notice } from '../../pages/notice.ts';
import { endTask, showTask } from '../../pages/progress.ts';
import { make, saveFile } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';

export interface Job {
  signal: AbortSignal;
  /** From 0 to 1. */
  report(done: number): void;
}

export interface Made {
  contents: Blob;
  /** The end of the file's name, like `.png`. */
  ending: string;
}

interface Form {
  about: string;
  /** By label. */
  fields: Record<string, HTMLElement>;
  /** Like "picture". */
  thing: string;
  produce(job: Job): Promise<Made>;
}

let isBusy = false;

export function choiceField<T extends string | number>(values: T[], first: T, spell: (value: T) => string = String) {
  return make('select', {}, ...values.map((value) => new Option(spell(value), `${value}`, false, value === first)));
}

export const spellBytes = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;

/** What the ocean draws at. `auto` may have given up detail for speed, which an export has no need of. */
export const qualityOf = ({ ocean }: Workspace) => (ocean.quality === 'auto' ? 'high' : ocean.quality);

export function exportForm(workspace: Workspace, { about, fields, thing, produce }: Form): HTMLFormElement {
  const rows = Object.entries(fields).map(([label, field]) => make('label', { className: 'row' }, label, field));
  const save = make('div', { className: 'buttons' }, make('button', { className: 'primary' }, `Save ${thing}`));
  const form = make('form', {}, make('p', { className: 'hint' }, about), ...rows, save);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isBusy) notice.info('Another export is under way. Wait for it, or cancel it.');
    else void run(workspace, thing, produce);
  };
  return form;
}

/** The sea holds still meanwhile, which leaves the GPU to the export and the user's time where it was. */
async function run({ ocean, scene }: Workspace, thing: string, produce: Form['produce']): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const cancelled = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  const report = (done: number) => {
    if (!signal.aborted) showTask('export', { label: `Making the ${thing}`, done, cancel: () => stop.abort() });
  };
  const wasPlaying = !ocean.paused;
  isBusy = true;
  ocean.pause();
  notice.clear();
  report(0);
  try {
    const made = await Promise.race([cancelled, produce({ signal, report })]);
    if (!made) return;
    const name =
      (scene.title?.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'sea').slice(0, 60) + made.ending;
    saveFile(name, made.contents);
    notice.info(`Saved ${name}, ${spellBytes(made.contents.size)}.`);
  } catch (error) {
    notice.error(error);
  } finally {
    isBusy = false;
    endTask('export');
    if (wasPlaying) ocean.play();
  }
}
