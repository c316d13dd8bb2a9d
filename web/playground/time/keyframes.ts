// The drawer in which the waves are looped, and the camera and numbers are keyed.
import { button, make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import { showIn } from '../shell/focus.ts';
import { stepFocus } from '../shell/menu-keys.ts';
import { numberIn } from '../shell/number-entry.ts';
import { placeInWords } from '../shell/refusals.ts';
import { presentView } from '../viewport/view.ts';
import { waveFileButton } from '../wave-file.ts';
import type { Workspace } from '../workspace.ts';
import { keyedValue, timeNow } from './keyed.ts';
import { findNumbers, type Keyable, numbersOf } from './numbers.ts';
import { type KeyEditor, numberBox, showTrack } from './track-view.ts';
import { CAMERA, type Track, tracksOf, withKey, withTrack } from './tracks.ts';
import './keyframes.css';

const USUAL_LOOP_SECONDS = 30;
const HINT =
  'Go to a time, then key the camera or a number. Go to another time and key it again: it will move from one to the other.';

export function showKeyframes(workspace: Workspace): void {
  const { ocean } = workspace;
  const { body, signal } = openDrawer('Keyframes and loop');
  const list = make('div');
  let numbers = numbersOf(workspace);
  /** The control that is to have the focus once the list has been made again. */
  let wanted: string | undefined;

  const view = () => presentView(ocean);
  const editor: KeyEditor = {
    view,
    seek(time) {
      ocean.pause();
      void ocean.seek(time);
    },
    async change(target, change, focus) {
      // Leaving one box for a button makes two edits in a row, and the second must see the first.
      await ocean.idle();
      const { keyframes } = workspace.scene;
      wanted = focus;
      const changes = change(tracksOf(keyframes).get(target) ?? {});
      if (!(await workspace.set('/keyframes', withTrack(keyframes, target, changes)))) showTracks();
    },
    keyNow(target) {
      const time = timeNow(ocean);
      const value = () =>
        keyedValue(workspace, target) ?? numbers.find(({ pointer }) => pointer === target)?.value ?? 0;
      const key = target === CAMERA ? { time, ...view() } : { time, value: value() };
      const focus = target === CAMERA ? undefined : `${target} ${time} value`;
      return editor.change(target, ({ keys }: Track) => ({ keys: withKey(keys, key) }), focus);
    },
  };

  function showTracks(): void {
    const focused = document.activeElement as HTMLElement | null;
    const hadFocus = list.contains(focused);
    const place = wanted ?? (hadFocus ? focused?.dataset.place : undefined);
    const about = (target: string) =>
      numbers.find(({ pointer }) => pointer === target) ?? { label: placeInWords(workspace.scene, target), unit: '' };
    const tracks = [...tracksOf(workspace.scene.keyframes)];
    list.replaceChildren(...tracks.map(([target, track]) => showTrack(editor, target, track, about(target))));
    const heir = [...list.querySelectorAll<HTMLElement>('[data-place]')].find(({ dataset }) => dataset.place === place);
    (heir ?? (hadFocus ? body.parentElement : undefined))?.focus();
    if (heir instanceof HTMLInputElement) heir.select();
    wanted = undefined;
  }

  // A list that is made again under a press would swallow its click.
  let pressed: Promise<unknown> | undefined;
  list.onpointerdown = () => {
    pressed = new Promise((resolve) => {
      for (const type of ['pointerup', 'pointercancel', 'change']) {
        const isOver = ({ target }: Event) => type !== 'change' || target instanceof HTMLSelectElement;
        addEventListener(type, (event) => isOver(event) && setTimeout(resolve), { signal });
      }
    });
  };
  const follow = async () => {
    numbers = numbersOf(workspace);
    await pressed;
    showTracks();
  };
  workspace.addEventListener('change', follow, { signal });

  body.classList.add('keyframes');
  body.append(
    makeLoop(workspace, signal),
    make('p', { className: 'hint' }, HINT),
    ...makeSearch(
      () => numbers,
      editor,
      button('Key the camera', () => editor.keyNow(CAMERA)),
    ),
    make('div', { className: 'buttons' }, waveFileButton('Key the sea from a wave file…')),
    list,
  );
  showTracks();
}

function makeLoop(workspace: Workspace, signal: AbortSignal): HTMLElement {
  const set = (seconds: number | undefined) => workspace.set('/loop', seconds).then(show);
  const check = make('input', { type: 'checkbox' });
  const seconds = numberBox('Length of the loop in seconds', 's', USUAL_LOOP_SECONDS, set);
  check.onchange = () => set(check.checked ? numberIn(seconds) : undefined);
  function show(): void {
    const { loop } = workspace.scene;
    check.checked = typeof loop === 'number';
    showIn(seconds, String(loop ?? seconds.dataset.shown));
  }
  workspace.addEventListener('change', show, { signal });
  show();
  return make('div', { className: 'buttons' }, make('label', {}, check, 'Loop the waves every'), seconds, 's');
}

function makeSearch(numbers: () => Keyable[], editor: KeyEditor, beside: HTMLElement): HTMLElement[] {
  const box = make('input', { type: 'search', ariaLabel: 'Key a number', placeholder: 'Key a number: tide, wind…' });
  const found = make('div', { className: 'found', role: 'group', ariaLabel: 'Numbers found' });
  const choose = ({ pointer }: Keyable) => {
    box.value = '';
    found.replaceChildren();
    editor.keyNow(pointer);
  };
  box.oninput = () => {
    const choices = findNumbers(numbers(), box.value).map((number) =>
      button(number.label, () => choose(number), { title: number.help }),
    );
    const none = box.value.trim() && make('p', { className: 'hint', role: 'status' }, 'No number has that name.');
    found.replaceChildren(...(choices.length > 0 ? choices : [none]));
  };
  box.onkeydown = (event) => {
    const first = found.querySelector('button');
    if (event.key === 'Enter') first?.click();
    if (event.key === 'ArrowDown') first?.focus();
  };
  found.onkeydown = (event) =>
    stepFocus([box, ...found.querySelectorAll('button')], event.key) && event.preventDefault();
  return [make('div', { className: 'row' }, beside, box), found];
}
