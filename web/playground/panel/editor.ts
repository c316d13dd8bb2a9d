import type { Workspace } from '../workspace.ts';

/** What the panel lends to the code that makes its controls. */
export interface Editor {
  workspace: Workspace;
  /** Edits the scene; `undefined` unsets the field. */
  set(pointer: string, value: unknown): void;
  /** Runs `show` now and after every change to the scene. */
  onRefresh(show: () => void): void;
  /** Rebuilds the page when `read` gives another answer. For what decides which controls exist. */
  dependsOn(read: () => unknown): void;
  /** Which groups were opened or closed, by id. It outlasts a rebuild. */
  opened: Map<string, boolean>;
  /** Aborts when these controls are taken down. */
  signal: AbortSignal;
}

/** Fills the panel's body. */
export type Page = (body: HTMLElement, editor: Editor) => void;
