// Keeps the panel and the scene in step. The scene is the only state: controls edit it, and then show what it holds.
import type { Ocean } from '../../index.ts';
import { describeError } from '../../ocean/errors.ts';
import { notice } from '../../pages/notice.ts';
import { openGraphEditor } from '../graph/open.ts';
import { toLabel } from '../words.ts';
import type { Editor } from './editor.ts';
import { Field } from './field.ts';
import { layOut } from './layout.ts';
import { StrictPane } from './strict-pane.ts';
import { dropUnusedAssets } from './unused-assets.ts';
import './panel.css';

const HINT =
  'Drag to orbit, right-drag or two fingers to pan, scroll or pinch to zoom. Drag an object to throw it. Drop in a mesh, a heightmap or a NOAA buoy file.';

export function mountPanel(ocean: Ocean, container: HTMLElement): void {
  container.hidden = false;
  const pane = new StrictPane({ container, title: 'Sea and sky', expanded: matchMedia('(min-width: 640px)').matches });
  container.append(helpLine(container));

  let scene = ocean.getScene({ data: false });
  let refreshers: (() => void)[] = [];
  let stillFits: (() => boolean)[] = [];
  let showing = false;
  let refused = false;

  function withoutEdits(show: () => void) {
    const before = showing;
    showing = true;
    try {
      show();
    } finally {
      showing = before;
    }
  }

  async function set({ pointer, key }: Field, value: unknown) {
    try {
      const before = scene;
      await ocean.set(pointer, value);
      await dropUnusedAssets(ocean, before);
      if (refused) notice.clear();
      refused = false;
    } catch (error) {
      refused = true;
      const name = /^\d+$/.test(key) ? pointer : toLabel(key);
      notice.error(describeError(error).replace(`${pointer} `, `${name} `));
      rebuild(); // A control may be showing text that its value never took.
    }
  }

  const editor: Editor = {
    set: (field, value) => showing || set(field, value),
    onRefresh(show) {
      refreshers.push(show);
      withoutEdits(show);
    },
    dependsOn(read) {
      const answer = read();
      stillFits.push(() => read() === answer);
    },
    openFolders: new Set(),
    focus: () => ocean.getCamera().target,
    editGraph(owner) {
      openGraphEditor(ocean, owner);
      queueMicrotask(rebuild); // A menu may be showing a choice that the editor has yet to offer.
    },
  };

  function rebuild() {
    const restorePlace = rememberPlace(pane.element);
    for (const child of pane.children) child.dispose();
    refreshers = [];
    stillFits = [];
    const root = Field.scene(() => scene);
    layOut(pane, editor, root);
    restorePlace();
  }

  ocean.addEventListener('change', () => {
    scene = ocean.getScene({ data: false });
    if (!stillFits.every((fits) => fits())) return rebuild();
    for (const show of refreshers) withoutEdits(show);
  });
  rebuild();
}

/** Scroll position and keyboard focus, to be put back after a rebuild. */
function rememberPlace(pane: HTMLElement): () => void {
  const scroller = pane.lastElementChild as HTMLElement;
  const { scrollTop } = scroller;
  const owners = '[data-pointer], [data-folder]';
  const owner = document.activeElement?.closest<HTMLElement>(owners);
  const idOf = ({ dataset }: HTMLElement) => `${dataset.pointer} ${dataset.folder}`;
  const twins = () =>
    [...pane.querySelectorAll<HTMLElement>(owners)].filter((other) => owner && idOf(other) === idOf(owner));
  // The leading controls appear twice, at the top and in their folders.
  const rank = owner ? twins().indexOf(owner) : -1;
  return () => {
    twins()[rank]?.querySelector<HTMLElement>('input, select, button')?.focus({ preventScroll: true });
    scroller.scrollTop = scrollTop;
  };
}

/** Help for the control under the pointer or in focus. A tooltip would reach neither touch nor keyboard. */
function helpLine(container: HTMLElement): HTMLElement {
  const line = Object.assign(document.createElement('p'), { id: 'help', textContent: HINT });
  const show = ({ target }: Event) => {
    if (target === line) return;
    line.textContent = (target as Element).closest<HTMLElement>('[data-help]')?.dataset.help || HINT;
  };
  // Not `pointerover`, which also fires when rows scroll under a resting mouse while the keyboard is in use.
  for (const type of ['pointermove', 'pointerdown', 'focusin']) container.addEventListener(type, show);
  container.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || show(event));
  return line;
}
