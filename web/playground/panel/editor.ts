import type { Vector } from '../../index.ts';
import type { Field } from './field.ts';

/** What the panel lends to the code that makes its controls. */
export interface Editor {
  /** Edits the scene; `undefined` unsets the field. */
  set(field: Field, value: unknown): void;
  /** Runs `show` now and after every change to the scene. Controls' own change events are ignored meanwhile. */
  onRefresh(show: () => void): void;
  /** Rebuilds the panel when `read` gives another answer. For what decides which controls exist. */
  dependsOn(read: () => unknown): void;
  /** The ids of the folders that are open, which outlast a rebuild. */
  openFolders: Set<string>;
  /** The point that the user is looking at, where new things go. */
  focus(): Vector;
  /** Opens the graph editor on the terrain or the waves at this JSON Pointer. */
  editGraph(owner: string): void;
}
