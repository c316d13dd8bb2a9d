// Everything that a user can ask for by a menu or a key, declared once for the menus, the keys and the shortcut sheet.
import { notice } from '../../pages/notice.ts';
import { button, byId } from './dom.ts';
import { hasOwnUndo, needsKey } from './focus.ts';
import { watchMenuKeys } from './menu-keys.ts';
import { guardRemovals } from './removals.ts';

export interface Command {
  label: string;
  menu?: 'file' | 'add' | 'tools';
  /** Like `Ctrl+Shift+Z`, `Space` or `?`. Ctrl stands for Command too. */
  keys?: string[];
  /** Absent for keys that something else handles, which are only listed. */
  run?: () => unknown;
}

export const commands: Command[] = [];

async function attempt({ run }: Command): Promise<void> {
  try {
    await run?.();
    notice.succeeded();
  } catch (error) {
    notice.error(error);
  }
}

export function addCommand(command: Command): void {
  commands.push(command);
  if (!command.menu) return;
  const menu = byId(`${command.menu}-menu`);
  const choose = () => {
    menu.hidePopover();
    attempt(command);
  };
  menu.append(button(command.label, choose));
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  // Shift is already part of a sign like "?".
  const isShifted = shiftKey && /^[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', isShifted && 'Shift', name].filter(Boolean).join('+');
}

/** Whether the control that has the focus needs this key for itself. */
function isTaken({ target, key }: KeyboardEvent, chord: string): boolean {
  if (!chord.startsWith('Ctrl+')) return needsKey(target, key);
  return /\+[ZY]$/.test(chord) && hasOwnUndo(target);
}

// First, so that an open menu has the arrows before a boat's helm does.
watchMenuKeys();
guardRemovals();

addEventListener('keydown', (event) => {
  // Autofill sends key events that have no key.
  if (event.defaultPrevented || !event.key) return;
  const chord = chordOf(event);
  const command = commands.find(({ keys, run }) => run && keys?.includes(chord));
  if (!command || isTaken(event, chord)) return;
  event.preventDefault();
  attempt(command);
});

/** Does what Open does. */
export function askForFile(): void {
  const open = commands.find(({ keys }) => keys?.includes('Ctrl+O'));
  if (open) attempt(open);
}
