import { addCommand } from '../shell/commands.ts';
import type { Workspace } from '../workspace.ts';

export function offerExport(workspace: Workspace): void {
  const run = async () => (await import('./drawer.ts')).openExport(workspace);
  addCommand({ label: 'Export…', menu: 'file', run });
}
