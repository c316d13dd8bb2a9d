// One track in the keyframes drawer: a row for each key.
import { NUMBER_KEY_DEFAULTS } from '../../generated/defaults.ts';
import { notice } from '../../pages/notice.ts';
import { button, iconButton, make } from '../shell/dom.ts';
import { showIn } from '../shell/focus.ts';
import { sceneNumber } from '../shell/number-entry.ts';
import type { Keyable } from './numbers.ts';
import { CAMERA, type Key, type Track, timeOf, withKey } from './tracks.ts';

export interface KeyEditor {
  /** `focus` names the control that is to have the focus afterwards. */
  change(target: string, change: (track: Track) => Track, focus?: string): Promise<void>;
  keyNow(target: string): Promise<void>;
  seek(time: number): void;
  /** Where the camera is now. */
  view(): Key;
}

type Easing = NonNullable<Key['easing']>;

const EASINGS: Record<Easing, string> = {
  smooth: 'Smooth',
  linear: 'Steady',
  sine: 'Like a tide',
  in: 'Speed up',
  out: 'Slow down',
  hold: 'Jump',
};
const CROSS = 'M6 6l8 8M14 6l-8 8';

/** An emptied box is put back as it was. */
export function numberBox(
  label: string,
  unit: string,
  value: number,
  set: (value: number) => unknown,
): HTMLInputElement {
  const box = sceneNumber(unit, (typed) => (typed === undefined ? putBack(box) : set(typed)));
  box.ariaLabel = label;
  showIn(box, String(value));
  return box;
}

const putBack = (box: HTMLInputElement) => showIn(box, box.dataset.shown ?? '');

function placed<T extends HTMLElement>(place: string, control: T): T {
  control.dataset.place = place;
  return control;
}

function showKey(editor: KeyEditor, target: string, track: Track, key: Key, unit: string): HTMLElement {
  const time = timeOf(key);
  const others = (keys: Key[] = []) => keys.filter((other) => timeOf(other) !== time);
  const edit = (changes: Key, focus?: string) =>
    editor.change(
      target,
      ({ keys }) => ({ keys: withKey(others(keys), { ...keys?.find((own) => timeOf(own) === time), ...changes }) }),
      focus,
    );
  const move = (to: number) => {
    if (!others(track.keys).some((other) => timeOf(other) === to)) return edit({ time: to }, `${target} ${to} time`);
    putBack(when);
    return notice.error(`There is already a key at ${to} s.`);
  };
  const when = numberBox('Time of the key in seconds', 's', time, move);
  const easing = make('select', { ariaLabel: 'Way to the next key' });
  easing.append(...Object.entries(EASINGS).map(([name, label]) => new Option(label, name)));
  easing.value = key.easing ?? NUMBER_KEY_DEFAULTS.easing;
  easing.onchange = () => edit({ easing: easing.value as Easing });
  const remove = () => editor.change(target, ({ keys }) => ({ keys: others(keys) }));

  const controls = {
    go: iconButton(`Go to ${time} s`, 'M10 5l5 5-5 5-5-5z', () => editor.seek(time)),
    time: when,
    value:
      target === CAMERA
        ? button('Use view', () => edit(editor.view()), { title: 'Put the present view in this key' })
        : numberBox(`Value at ${time} s`, unit, key.value ?? NUMBER_KEY_DEFAULTS.value, (value) => edit({ value })),
    easing,
    remove: iconButton(`Delete the key at ${time} s`, CROSS, remove),
  };
  const cells = Object.entries(controls).map(([name, control]) => placed(`${target} ${time} ${name}`, control));
  return make('div', { className: 'key' }, ...cells);
}

export function showTrack(
  editor: KeyEditor,
  target: string,
  track: Track,
  about: Pick<Keyable, 'label' | 'unit'>,
): HTMLElement {
  const label = target === CAMERA ? 'Camera' : about.label;
  const repeat = make('input', { type: 'checkbox', checked: track.repeat ?? false });
  repeat.onchange = () => editor.change(target, () => ({ repeat: repeat.checked }));
  const keyNow = button('Key now', () => editor.keyNow(target));
  const remove = button('Remove all', () => editor.change(target, () => ({ keys: [] })));
  const value = target === CAMERA ? 'View' : `Value${about.unit ? `, ${about.unit}` : ''}`;
  const headings = ['', 'Time, s', value, 'Then'].map((text) => make('span', {}, text));
  return make(
    'div',
    { className: 'track', role: 'group', ariaLabel: label },
    make('h3', {}, label),
    make('div', { className: 'key hint', ariaHidden: 'true' }, ...headings),
    ...(track.keys ?? []).map((key) => showKey(editor, target, track, key, about.unit)),
    make(
      'div',
      { className: 'row' },
      placed(`${target} now`, keyNow),
      make('label', {}, placed(`${target} repeat`, repeat), 'Repeat'),
      remove,
    ),
  );
}
