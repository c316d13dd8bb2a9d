// One switch for the usual `hold`: the object heaves, rolls and pitches, and goes nowhere.
import { make } from '../shell/dom.ts';
import type { Field } from './field.ts';
import { row } from './rows.ts';

const HELD = ['x', 'z', 'yaw'];
const HELP =
  'Keeps it where it starts and facing as it starts, while it still rises, rolls and pitches with the waves.';

export function rideRow(object: Field): HTMLElement {
  const hold = object.child('hold');
  function toggle(): void {
    const modes = [...hold.list.filter((mode) => !HELD.includes(mode as string)), ...(box.checked ? HELD : [])];
    hold.set(modes.length > 0 ? modes : undefined);
  }
  const box = make('input', { type: 'checkbox', onchange: toggle });
  object.editor.onRefresh(() => {
    box.checked = HELD.every((mode) => hold.list.includes(mode));
  });
  return row(hold.as({ title: 'Ride in place', description: HELP }), [box]);
}
