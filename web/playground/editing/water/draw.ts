// Add > River, Lake and Hole.
import type { Water } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { notice } from '../../../pages/notice.ts';
import { thingAt, type Workspace } from '../../workspace.ts';
import { loopThrough } from '../handles/marks.ts';
import { brimOf, fitLake, outlineOf } from './fit-lake.ts';
import { fitRiver, widthFor } from './fit-river.ts';
import { ownersAt } from './land.ts';
import { riverLines } from './river-handles.ts';
import { sketch } from './sketch.ts';

async function addWater(workspace: Workspace, stem: string, water: Water): Promise<boolean> {
  const taken = workspace.ocean.resolved.water.map(({ id }) => id);
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`;
  const isAdded = await workspace.set('/water/-', { id, ...water });
  if (isAdded) workspace.select(`/water/${taken.length}`);
  return isAdded;
}

export async function drawRiver(workspace: Workspace): Promise<void> {
  const preview = (view: Projection, places: Vector[]) => {
    const width = 0.8 * widthFor(places);
    const path = places.map((position) => ({ position, width }));
    return riverLines(view, path);
  };
  const prompt = 'Click along the river, from its source to its mouth.';
  const places = await sketch(workspace, { prompt, isClosed: false, preview });
  if (!places) return;
  const path = await fitRiver(workspace.ocean, places);
  await addWater(workspace, 'river', { type: 'river', look: { water: 'coastal' }, path });
}

const sketchOutline = (workspace: Workspace, prompt: string, look: string) =>
  sketch(workspace, { prompt, isClosed: true, preview: (view, places) => ({ [look]: loopThrough(view, places) }) });

export async function drawLake(workspace: Workspace): Promise<void> {
  const corners = await sketchOutline(workspace, 'Click round the shore of the lake.', 'edge');
  if (!corners) return;
  const lake = await fitLake(workspace.ocean, corners);
  if ((await addWater(workspace, 'lake', lake)) && lake.type === 'river') {
    notice.info('The land there has no hollow, so one was dug. Shape this lake as you would a river.');
  }
}

/** Gives a lake the highest level that its outline holds. */
export async function fillLake(workspace: Workspace, index: number): Promise<void> {
  const waters = workspace.scene.water ?? [];
  const corners = (waters[index]?.outline ?? []).map(([x, z]): Vector => [x, 0, z]);
  await workspace.set(`/water/${index}/level`, await brimOf(workspace.ocean, [index], corners));
}

export async function drawHole(workspace: Workspace, waterPointer?: string): Promise<void> {
  const corners = await sketchOutline(workspace, 'Click round the area to keep dry.', 'hole');
  if (!corners) return;
  const waters = workspace.scene.water ?? [];
  const rivers = waters.flatMap(({ type }, index) => (type === 'river' ? [index] : []));
  const owners = ownersAt(workspace.ocean, rivers, corners);
  const index = (thingAt(waterPointer ?? null) ?? owners.find(Boolean))?.index ?? -1;
  const water = waters[index];
  if (!water || water.type === 'river') return notice.error(new Error('A hole must lie in a sea or a lake.'));
  const holes = [...(water.holes ?? []), outlineOf(corners)];
  if (await workspace.set(`/water/${index}/holes`, holes)) workspace.select(`/water/${index}`);
}
