// A page that Python saved has its scene as it opened, and the edits since: only the engine knows what an edit means.
import type { SpindriftOceanElement } from '../index.ts';
import { rethrow } from '../ocean/errors.ts';
import { loadEngine } from '../ocean/wasm.ts';

/** A number that rises with each, a JSON Pointer, and JSON or null to remove the field. */
export type Edit = [serial: number, pointer: string, json: string | null];

/** This is done before the element has a device, so the scene never shows without them. */
export async function applyEdits(element: SpindriftOceanElement): Promise<void> {
  const edits: Edit[] = JSON.parse(element.dataset.edits ?? '[]');
  const draft = await loadEngine()
    .then(({ Draft }) => new Draft(element.scene ?? ''))
    .catch(() => undefined); // The element shows the same fault.
  if (!draft) return;
  const refusals = edits.flatMap(([, pointer, json]) => {
    try {
      draft.set(pointer, json);
      return [];
    } catch (error) {
      return [error];
    }
  });
  element.scene = draft.scene();
  draft.free();
  refusals.forEach(rethrow);
}
