// Undo, redo and Save, in the toolbar and on their keys.
import { addCommand } from '../shell/commands.ts';
import { byId, iconButton } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';
import { watchGestures } from './gestures.ts';
import { saveScene } from './save.ts';
import { Undo } from './undo.ts';

export function offerHistory(workspace: Workspace): void {
  const history = new Undo(workspace.ocean, watchGestures(workspace));
  const undo = iconButton('Undo', 'M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H8', () => history.undo());
  const redo = iconButton('Redo', 'M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h4', () => history.redo());
  undo.title = 'Undo (Ctrl+Z)';
  redo.title = 'Redo (Ctrl+Shift+Z)';
  const show = () => {
    const focused = document.activeElement;
    [undo.disabled, redo.disabled] = [!history.canUndo, !history.canRedo];
    // A disabled button would drop the keyboard's place.
    if (focused === undo && undo.disabled) redo.focus();
    if (focused === redo && redo.disabled) undo.focus();
  };
  history.addEventListener('change', show);
  show();
  byId('undo').append(undo, redo);

  addCommand({ label: 'Undo', keys: ['Ctrl+Z'], run: () => history.undo() });
  addCommand({ label: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: () => history.redo() });
  addCommand({ label: 'Save', menu: 'file', keys: ['Ctrl+S'], run: () => saveScene(workspace.ocean) });
}
