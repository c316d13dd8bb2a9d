// What holds a graph in a scene.
import type { Graph } from './model/graph.ts';

/** Terrain or waves, of whichever kind. */
export interface Owner {
  type?: string;
  system?: string;
  graph?: Graph;
}
