// The drawer that shows how a file was understood, with a control for each thing that may have been misread.
import { type ImportResult, OceanError } from '../../index.ts';
import { notice, tellUnlessCancelled } from '../../pages/notice.ts';
import { make } from '../shell/dom.ts';
import { closeDrawer, openDrawer } from '../shell/drawer.ts';
import { refusalInWords } from '../shell/refusals.ts';
import type { Workspace } from '../workspace.ts';
import type { Reviewing } from './controls.ts';
import { reviewHeightmap } from './heightmap.ts';
import { reviewMesh } from './mesh.ts';
import { reviewSpectrum } from './spectrum.ts';
import './import.css';

const REVIEWS = { mesh: reviewMesh, heightmap: reviewHeightmap, spectrum: reviewSpectrum };

export function review(workspace: Workspace, files: File[], result: ImportResult): void {
  if (result.kind === 'scene' || result.kind === 'environment') return;
  const { body, signal } = openDrawer(`Opened ${files.length > 1 ? `${files.length} files` : files[0]?.name}`);
  const summary = make('p', { role: 'status', className: 'summary' });
  const list = make('ul', { className: 'hint' });
  const heading = make('h3');
  /** Corrections that are under way. The controls show what the user chose until they are done. */
  let pending = 0;
  let queue = Promise.resolve();

  const reviewing: Reviewing = {
    workspace,
    files,
    result,
    correct(edit, labels) {
      const refuse = (error: unknown) =>
        error instanceof OceanError && error.path
          ? notice.error(refusalInWords(workspace.scene, error, labels))
          : tellUnlessCancelled(error);
      pending++;
      queue = queue.then(async () => {
        await workspace.asOneStep(edit).then(notice.clear, refuse);
        pending--;
        refresh();
      });
    },
  };
  const { controls, show } = REVIEWS[result.kind](reviewing);

  function refresh(): void {
    if (pending > 0 || signal.aborted) return;
    const shown = show();
    if (!shown) {
      closeDrawer();
      return;
    }
    if (summary.textContent !== shown.summary) summary.textContent = shown.summary;
    heading.textContent = shown.isCorrected ? 'As first read' : 'Notes';
    heading.hidden = shown.notes.length === 0;
    list.replaceChildren(...shown.notes.map((note) => make('li', {}, note)));
  }

  body.append(make('div', { className: 'review' }, summary, ...controls, heading, list));
  workspace.addEventListener('change', refresh, { signal });
  refresh();
}
