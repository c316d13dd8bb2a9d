// Selecting by a click in the picture, and showing there what is selected.
import type { Picked, Selected } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { needsKey } from '../shell/focus.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { isAsking, onClick } from './ask.ts';
import { idsOf, pointerOf } from './ids.ts';

/** Escape has another meaning in these. */
const KEEPS_ESCAPE = '#drawer, #graph-editor, dialog';

/** Each may keep a click for itself, by giving true. */
export const clickClaims: ((picked: Picked | null) => boolean)[] = [];

export function mountSelecting(workspace: Workspace): void {
  const { ocean } = workspace;
  let clicked: Picked | null = null;

  /** The engine highlights one body, so of scattered copies it is the one that was clicked. */
  function highlighted(): Selected | null {
    const { scene, selection } = workspace;
    const thing = thingAt(selection);
    const id = thing && idsOf(scene, thing.list)[thing.index];
    if (!thing || !id) return null;
    if (thing.list === 'water') return { kind: 'water', id };
    if (!scene.objects?.[thing.index]?.scatter) return { kind: 'object', id };
    const wasClicked = pointerOf(scene, clicked) === `/objects/${thing.index}`;
    return { kind: 'object', id: (wasClicked && clicked?.id) || `${id}.0` };
  }

  let asked = 'null';
  function mirror() {
    const wanted = highlighted();
    const text = JSON.stringify(wanted);
    if (text === asked && (!wanted || ocean.selected)) return;
    asked = text;
    // A later edit may have removed it by the time that this has its turn.
    ocean
      .select(wanted)
      .catch(() => ocean.select(null))
      .catch(() => {});
  }

  onClick(async (x, y) => {
    if (isAsking()) return;
    const picked = await ocean.pick(x, y).catch(notice.error);
    if (picked === undefined || isAsking() || clickClaims.some((claim) => claim(picked))) return;
    clicked = picked;
    const pointer = pointerOf(workspace.scene, picked);
    // The sea may fill the picture, and leave no sky to click.
    const thing = thingAt(pointer);
    const isSea = thing?.list === 'water' && (workspace.scene.water?.[thing.index]?.type ?? 'ocean') === 'ocean';
    workspace.select(isSea && pointer === workspace.selection ? null : pointer);
    mirror();
  });

  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.defaultPrevented || isAsking()) return;
    const isKept = event.composedPath().some((node) => node instanceof Element && node.matches(KEEPS_ESCAPE));
    if (!isKept && !needsKey(event.target, event.key) && !document.querySelector(':popover-open'))
      workspace.select(null);
  });
  workspace.addEventListener('select', mirror);
  workspace.addEventListener('change', mirror);
}
