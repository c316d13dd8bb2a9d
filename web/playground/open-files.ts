// Opens files that are picked, or dropped anywhere on the page.
import { notice, tellUnlessCancelled } from '../pages/notice.ts';
import { addCommand } from './shell/commands.ts';
import { byId } from './shell/dom.ts';
import { showTerrain } from './show-terrain.ts';
import { rememberWaveFile, showWaveFile } from './wave-file.ts';
import type { Workspace } from './workspace.ts';

async function openFiles(workspace: Workspace, files: File[]): Promise<void> {
  if (files.length === 0) return;
  const { ocean } = workspace;
  const result = await workspace.asOneStep(async () => {
    const result = await ocean.importFile(files, { bow: 'auto' });
    if (result.bounds) await showTerrain(ocean, result.bounds, result.waterLevel ?? 0);
    return result;
  });
  if (result.kind === 'scene' || result.kind === 'environment') return notice.info(result.notes.join('\n'));
  notice.clear();
  if (result.kind === 'mesh')
    workspace.select(`/objects/${workspace.scene.objects?.findIndex(({ id }) => id === result.id)}`);
  const { review } = await import('./import/review.ts');
  if (result.kind === 'spectrum') rememberWaveFile(() => review(workspace, files, result));
  review(workspace, files, result);
}

async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  // The list is emptied once the event is over.
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  return (await import('./import/folders.ts')).filesIn(entries);
}

export function acceptFiles(workspace: Workspace): void {
  const picker = byId<HTMLInputElement>('files');
  addCommand({ label: 'Open…', menu: 'file', keys: ['Ctrl+O'], run: () => picker.click() });
  addCommand({ label: 'Wave records…', menu: 'file', run: showWaveFile });
  picker.addEventListener('change', () => {
    openFiles(workspace, [...(picker.files ?? [])]).catch(tellUnlessCancelled);
    picker.value = ''; // So that the same file can be opened again.
  });

  const veil = byId('drop');
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

  const welcome = (event: DragEvent) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  };
  // Entering the veil may be the last thing before the drop, which is lost unless that is welcomed too.
  addEventListener('dragenter', welcome);
  addEventListener('dragover', welcome);
  // The veil covers the window, so leaving it is leaving the page.
  veil.addEventListener('dragleave', () => {
    veil.hidden = true;
  });
  addEventListener('drop', (event) => {
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    droppedFiles(event.dataTransfer)
      .then((files) => openFiles(workspace, files))
      .catch(tellUnlessCancelled);
  });
}
