import type { Ocean } from '../index.ts';
import { notice } from '../pages/notice.ts';
import { addCommand } from './shell/commands.ts';
import { byId } from './shell/dom.ts';
import { showTerrain } from './show-terrain.ts';

export async function openFiles(ocean: Ocean, files: File[]): Promise<void> {
  if (files.length === 0) return;
  try {
    const { kind, id, notes, bounds, waterLevel = 0 } = await ocean.importFile(files);
    const controls = kind === 'mesh' ? [`Change Units and Up under All settings, Objects, ${id}, Shape.`] : [];
    if (bounds) controls.push(await showTerrain(ocean, bounds, waterLevel));
    notice.info([`Opened ${files.map(({ name }) => name).join(', ')}.`, ...notes, ...controls].join('\n'));
  } catch (error) {
    notice.error(error);
  }
}

/** Lets files be picked, or dropped anywhere on the page. */
export function acceptFiles(ocean: Ocean): void {
  const picker = byId<HTMLInputElement>('files');
  addCommand({ label: 'Open…', menu: 'file', keys: ['Ctrl+O'], run: () => picker.click() });
  picker.addEventListener('change', () => {
    openFiles(ocean, [...(picker.files ?? [])]);
    picker.value = ''; // So that the same file can be opened again.
  });

  const veil = document.querySelector('#drop') as HTMLElement;
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

  addEventListener('dragover', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  // The veil covers the window, so leaving it is leaving the page.
  veil.addEventListener('dragleave', () => {
    veil.hidden = true;
  });
  addEventListener('drop', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    openFiles(ocean, [...(event.dataTransfer?.files ?? [])]);
  });
}
