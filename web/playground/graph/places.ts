// Where in a scene a graph can go, and the graph that each place starts with.

import type { GraphRole, Ocean, Scene } from '../../index.ts';
import { valueAt } from '../../ocean/pointer.ts';
import { KERNEL, waterKeys } from './draft-store.ts';
import type { Graph } from './model/graph.ts';
import type { Owner } from './owner.ts';

export interface Place {
  /** It stays the same when a water body moves up or down the list, which `owner` does not. */
  key: string;
  label: string;
  role: GraphRole;
  /** The JSON Pointer of the object whose `graph` it is. A kernel is no part of the scene, and has none. */
  owner?: string;
}

const from = (id: string) => ({ from: id });

/** What the engine uses where `graph` is left out. */
export const LEVEL_GROUND: Graph = { nodes: [{ id: 'out', type: 'output', inputs: { height: 0 } }] };

export const STARTERS: Record<GraphRole, Graph> = {
  terrain: {
    parameters: [{ name: 'relief', type: 'f32', value: 40, slider: [0, 150] }],
    nodes: [
      { id: 'position', type: 'position' },
      { id: 'relief', type: 'parameter', parameter: 'relief' },
      {
        id: 'hills',
        type: 'fbm',
        inputs: { position: from('position'), frequency: 0.005, amplitude: from('relief') },
      },
      // The sea stays open at the origin, where a scene's camera and objects tend to be.
      { id: 'bay', type: 'islandFalloff', inputs: { position: from('position'), radius: 260 } },
      { id: 'coast', type: 'layer', inputs: { base: from('hills'), top: -12, mask: from('bay') } },
      { id: 'output', type: 'output', inputs: { height: from('coast') } },
    ],
  },
  waves: {
    parameters: [{ name: 'amplitude', type: 'f32', value: 0.5, slider: [0, 3] }],
    nodes: [
      { id: 'position', type: 'position' },
      { id: 'time', type: 'time' },
      { id: 'along', type: 'dot', inputs: { a: from('position'), b: [0.3, 0, 0.1] } },
      { id: 'turn', type: 'multiply', inputs: { a: from('time'), b: 1.76 } },
      { id: 'phase', type: 'subtract', inputs: { a: from('along'), b: from('turn') } },
      { id: 'sin', type: 'sin', inputs: { value: from('phase') } },
      { id: 'amplitude', type: 'parameter', parameter: 'amplitude' },
      { id: 'swell', type: 'multiply', inputs: { a: from('sin'), b: from('amplitude') } },
      { id: 'output', type: 'output', inputs: { height: from('swell') } },
    ],
  },
  kernel: { nodes: [] },
};

export function placesIn(ocean: Ocean): [Place, ...Place[]] {
  const scene = ocean.getScene({ data: false });
  const waves = waterKeys(ocean).map(
    (key, index): Place => ({
      key,
      label: `Waves of ${scene.water?.[index]?.id || `water ${index + 1}`}`,
      role: 'waves',
      owner: `/water/${index}/waves`,
    }),
  );
  const terrain: Place = { key: 'terrain', label: 'Terrain', role: 'terrain', owner: '/terrain' };
  return [terrain, ...waves, { key: KERNEL, label: 'Kernel', role: 'kernel' }];
}

export function ownerIn(scene: Scene, { owner }: Place): Owner | undefined {
  return owner === undefined ? undefined : (valueAt(scene, owner) as Owner | undefined);
}

export const usesGraph = (owner: Owner | undefined): boolean =>
  owner?.type?.toLowerCase() === 'graph' || owner?.system?.toLowerCase() === 'custom';

/** Waves may keep the fields of other systems, so that switching back loses nothing. Terrain may not. */
export const ownerWith = (graph: Graph, role: GraphRole, before: Owner | undefined): Owner =>
  role === 'terrain' ? { type: 'graph', graph } : { ...before, system: 'custom', graph };
