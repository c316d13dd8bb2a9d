// Keeps a page of controls and the scene in step. The scene is the only state: controls edit it, and then show it.
import { isKeyed, setKeyed, watchKeyed } from '../time/keyed.ts';
import type { Workspace } from '../workspace.ts';
import type { Editor, Page } from './editor.ts';
import { rememberPlace } from './place.ts';
import { setAndTidy } from './unused-assets.ts';
import { keepingWeightRight } from './weight.ts';

export class Sheet {
  readonly opened = new Map<string, boolean>();
  /** True while a page is made, and the focus is put back. */
  isBuilding = false;
  readonly #workspace: Workspace;
  readonly #body: HTMLElement;
  #page: Page = () => {};
  #life = new AbortController();
  #refreshers: (() => void)[] = [];
  #stillFits: (() => boolean)[] = [];

  constructor(workspace: Workspace, body: HTMLElement) {
    this.#workspace = workspace;
    this.#body = body;
    workspace.addEventListener('change', () => this.#refresh());
    watchKeyed(workspace, () => this.#showValues());
  }

  show(page: Page): void {
    const restorePlace = rememberPlace(this.#body);
    this.#page = page;
    this.#life.abort();
    this.#life = new AbortController();
    this.#refreshers = [];
    this.#stillFits = [];
    this.isBuilding = true;
    this.#body.replaceChildren();
    page(this.#body, this.#editor(this.#life.signal));
    restorePlace();
    this.isBuilding = false;
  }

  #editor(signal: AbortSignal): Editor {
    return {
      workspace: this.#workspace,
      opened: this.opened,
      signal,
      // Taking down a box that holds unsent text sends it, when its pointer may lead to something else.
      set: (pointer, value) => signal.aborted || this.#set(pointer, value),
      onRefresh: (show) => {
        this.#refreshers.push(show);
        show();
      },
      dependsOn: (read) => {
        const answer = read();
        this.#stillFits.push(() => read() === answer);
      },
    };
  }

  async #set(pointer: string, value: unknown): Promise<void> {
    const workspace = this.#workspace;
    const edit = () => setAndTidy(workspace, pointer, value);
    const isAccepted = await (isKeyed(workspace, pointer, value)
      ? setKeyed(workspace, pointer, value as number | number[])
      : keepingWeightRight(workspace, pointer, edit));
    if (!isAccepted) this.#refresh();
  }

  #refresh(): void {
    if (!this.#stillFits.every((fits) => fits())) this.show(this.#page);
    else this.#showValues();
  }

  #showValues(): void {
    for (const show of this.#refreshers) show();
  }
}
