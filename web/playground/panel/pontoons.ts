// Adding pontoons to an object.
import { SEA_WATER } from '../../ocean/hull/loading.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { withAnother } from './pontoon-layout.ts';
import { weigh } from './weight.ts';

/** The bounds and the sockets of the object at a pointer. */
export const describeObject = ({ ocean }: Workspace, pointer: string) =>
  ocean.describeMesh(ocean.resolved.idOf('objects', thingAt(pointer)?.index ?? 0));

export function addPontoon(workspace: Workspace, pointer: string, count = 1): Promise<void> {
  return workspace.inTurn(async () => {
    const index = thingAt(pointer)?.index ?? 0;
    const [weight, shape] = [weigh(workspace, index), describeObject(workspace, pointer)];
    if (!weight || !shape) return;
    const load = { volume: weight.mass / SEA_WATER, center: weight.center, bounds: shape.bounds };
    let pontoons = workspace.scene.objects?.[index]?.pontoons ?? [];
    for (let added = 0; added < count; added++) pontoons = withAnother(load, pontoons);
    await workspace.set(`${pointer}/pontoons`, pontoons);
  });
}
