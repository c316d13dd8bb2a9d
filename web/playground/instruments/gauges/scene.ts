// The scene's gauges, and edits of them.
import type { GroundPoint } from '../../../index.ts';
import { notice } from '../../../pages/notice.ts';
import { askForPlace } from '../../viewport/ask.ts';
import type { Workspace } from '../../workspace.ts';

export const gaugesOf = ({ ocean }: Workspace) => ocean.resolved.gauges;

/** To a centimetre, which keeps links short. */
export async function askForWater({ ocean }: Workspace, prompt: string): Promise<GroundPoint | undefined> {
  for (let question = prompt; ; question = `That is dry land. ${prompt}`) {
    const picked = await askForPlace(ocean, question);
    if (!picked) return undefined;
    const [x, , z] = picked.position;
    if (picked.kind !== 'terrain') return [Number(x.toFixed(2)), Number(z.toFixed(2))];
  }
}

const WHERE = 'Click the water where the gauge should stand.';

/** Says whether one was placed. */
export async function placeGauge(workspace: Workspace): Promise<boolean> {
  const position = await askForWater(workspace, WHERE);
  if (!position) return false;
  const taken = gaugesOf(workspace).map(({ id }) => id);
  let number = taken.length + 1;
  while (taken.includes(`Gauge ${number}`)) number++;
  notice.clear();
  return workspace.set('/gauges', [...(workspace.scene.gauges ?? []), { id: `Gauge ${number}`, position }]);
}

export async function moveGauge(workspace: Workspace, index: number): Promise<void> {
  const position = await askForWater(workspace, WHERE);
  if (position && workspace.scene.gauges?.[index]) await workspace.set(`/gauges/${index}/position`, position);
}

export function removeGauge(workspace: Workspace, index: number): Promise<boolean> {
  const rest = workspace.scene.gauges?.filter((_, other) => other !== index);
  return workspace.set('/gauges', rest?.length ? rest : undefined);
}
