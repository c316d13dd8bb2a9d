// Selecting by a click in the picture, and showing there what is selected.
import type { Ocean, Picked, Selected } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { needsKey } from '../shell/focus.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { isAsking, onClick } from './ask.ts';

/** Escape has another meaning in these. */
const KEEPS_ESCAPE = '#drawer, #graph-editor, dialog';

/** Each may keep a click for itself, by giving true. */
export const clickClaims: ((picked: Picked | null) => boolean)[] = [];

/** The pointer of what was picked. A scattered copy stands for its object; land and sky have none. */
function pointerOf({ resolved }: Ocean, picked: Picked | null): string | null {
  if (!picked?.id) return null;
  const isWater = picked.kind === 'water';
  const index = isWater ? resolved.water.findIndex(({ id }) => id === picked.id) : (resolved.objectOf(picked.id) ?? -1);
  return index < 0 ? null : `/${isWater ? 'water' : 'objects'}/${index}`;
}

export function mountSelecting(workspace: Workspace): void {
  const { ocean } = workspace;
  let clicked: Picked | null = null;

  /** The engine highlights one body, so of scattered copies it is the one that was clicked. */
  function highlighted(): Selected | null {
    const thing = thingAt(workspace.selection);
    if (!thing) return null;
    if (thing.list === 'water') {
      const id = ocean.resolved.idOf('water', thing.index);
      return id ? { kind: 'water', id } : null;
    }
    const wasClicked = pointerOf(ocean, clicked) === `/objects/${thing.index}`;
    const id = (wasClicked && clicked?.id) || ocean.resolved.firstBodyId(thing.index);
    return id ? { kind: 'object', id } : null;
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
    const pointer = pointerOf(ocean, picked);
    // The sea may fill the picture, and leave no sky to click.
    const thing = thingAt(pointer);
    const isSea = thing?.list === 'water' && ocean.resolved.water[thing.index]?.type === 'ocean';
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
