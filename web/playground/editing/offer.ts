// The ways to edit in the picture. Their code is fetched on first use.
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { mountSelecting } from '../viewport/select.ts';
import { keepCameraOutOfLand } from '../viewport/unbury.ts';
import { keepView } from '../viewport/view.ts';
import { thingAt, type Workspace } from '../workspace.ts';

const tools = () => import('./tools.ts');
const liveTools = () => import('./live-tools.ts');

export const drawRiver = async (workspace: Workspace): Promise<void> => (await tools()).drawRiver(workspace);

export const drawLake = async (workspace: Workspace): Promise<void> => (await tools()).drawLake(workspace);

/** With no `waterPointer`, the hole is made in the water that it is drawn on. */
export const drawHole = async (workspace: Workspace, waterPointer?: string): Promise<void> =>
  (await tools()).drawHole(workspace, waterPointer);

export const editProfile = async (workspace: Workspace, waterPointer: string): Promise<void> =>
  (await tools()).editProfile(workspace, waterPointer);

/** The selected sea or lake, or else the first sea. */
function waterWithSurf({ ocean: { resolved }, selection }: Workspace): string {
  const thing = thingAt(selection);
  const isSelected = thing?.list === 'water' && resolved.water[thing.index]?.type !== 'river';
  const index = isSelected ? thing.index : resolved.firstOcean;
  if (index < 0) throw new Error('Waves break in a sea or a lake. Select one first.');
  return `/water/${index}`;
}

export function offerEditing(workspace: Workspace): void {
  mountSelecting(workspace);
  keepCameraOutOfLand(workspace);
  const mountHandles = () => tools().then(({ mountHandles }) => mountHandles(workspace), notice.error);
  workspace.addEventListener('select', mountHandles, { once: true });

  addCommand({ label: 'River', menu: 'add', run: () => drawRiver(workspace) });
  addCommand({ label: 'Lake', menu: 'add', run: () => drawLake(workspace) });
  addCommand({ label: 'Hole in the water', menu: 'add', run: () => drawHole(workspace) });
  const wall = async () => (await liveTools()).drawWall(workspace);
  const touch = async () => (await liveTools()).touchWater(workspace);
  const brush = async () => (await liveTools()).brushBed(workspace);
  addCommand({ label: 'Wall', menu: 'add', keys: ['L'], run: wall });
  addCommand({ label: 'Touch the water', menu: 'tools', keys: ['T'], run: touch });
  addCommand({ label: 'Raise or dig the bed', menu: 'tools', keys: ['B'], run: brush });
  addCommand({ label: 'Make the brush narrower or wider', keys: ['[', ']'] });
  addCommand({ label: 'Switch the brush between raising and digging', keys: ['X'] });
  addCommand({ label: 'Breaking profile', menu: 'tools', run: () => editProfile(workspace, waterWithSurf(workspace)) });
  const fly = async () => (await tools()).flyToSelection(workspace);
  addCommand({ label: 'Go to what is selected', menu: 'tools', keys: ['F'], run: fly });
  addCommand({ label: 'Start from this view', menu: 'tools', run: () => keepView(workspace) });
  addCommand({ label: 'Select nothing, or cancel a drag', keys: ['Escape'] });
  addCommand({ label: 'Show the handles that move, or that rotate', keys: ['M', 'R'] });
  addCommand({ label: 'Move the focused handle; Shift snaps', keys: ['Arrows'] });
}
