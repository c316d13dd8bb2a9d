// The sheet that lists every key and gesture.
import { commands } from './commands.ts';
import { make } from './dom.ts';
import { openDrawer } from './drawer.ts';

type Entry = [what: string, ways: string[]];

const LOOKING: Entry[] = [
  ['Orbit', ['Drag', 'Arrows']],
  ['Pan', ['Right-drag', 'Two fingers', 'Shift+Arrows']],
  ['Zoom', ['Wheel', 'Pinch', '+', '-']],
  ["Back to the scene's camera", ['0']],
  ['Make rings on the water', ['Click', 'Tap', 'Enter']],
];
const IN_THE_PANEL: Entry[] = [
  ['Step a number', ['↑', '↓']],
  ['Ten steps', ['Shift+↑', 'Shift+↓']],
];
const IN_A_MENU: Entry[] = [
  ['Choose an item', ['↑', '↓', 'Home', 'End']],
  ['Go to the next menu', ['←', '→']],
];
const DRIVING: Entry[] = [
  ['Ahead and astern', ['W', 'S']],
  ['Port and starboard', ['A', 'D']],
  ['Stop driving', ['Escape']],
];

const spelled = (keys: string) => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? keys.replace('Ctrl+', '⌘') : keys);

function section(title: string, entries: Entry[]): HTMLElement[] {
  const line = ([what, ways]: Entry) =>
    make('div', {}, make('dt', {}, what), make('dd', {}, ...ways.map((way) => make('kbd', {}, spelled(way)))));
  return [make('h3', {}, title), make('dl', { className: 'shortcuts' }, ...entries.map(line))];
}

export function showShortcuts(): void {
  const { body } = openDrawer('Shortcuts');
  const keyed = commands.flatMap(({ label, keys }): Entry[] => (keys ? [[label.replace('…', ''), keys]] : []));
  body.tabIndex = 0; // It holds no control, and the keyboard has to scroll it.
  body.append(
    ...section('Anywhere', keyed),
    ...section('In the picture', LOOKING),
    ...section('In the panel', IN_THE_PANEL),
    ...section('In a menu', IN_A_MENU),
    ...section('Driving a boat', DRIVING),
  );
}
