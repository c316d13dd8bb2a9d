import { type KeyboardEvent, type PointerEvent, useRef, useState } from 'react';
import { takeNumber } from '../../shell/number-entry.ts';
import { toLabel } from '../../words.ts';

/** A press that moves less than this is a click, which starts typing. */
const DRAG_THRESHOLD_PX = 3;
const FINE = 0.1;

interface Props {
  min?: number;
  integer?: boolean;
  label: string;
  value: number;
  /** The box is empty, and `value` is only where a drag starts. */
  isMissing?: boolean | undefined;
  /** All the values of one drag come with the same `gesture`. */
  onChange(value: number, gesture?: symbol): void;
}

/** About a hundredth of the value for each pixel, so that a frequency of 0.002 drags as well as a radius of 900. */
function stepOf(value: number, integer: boolean, fine: boolean): number {
  const step = 10 ** (Math.floor(Math.log10(Math.abs(value) || 1) + 0.5) - 2) * (fine ? FINE : 1);
  return integer ? Math.max(FINE, step) : step;
}

const format = (value: number): string => String(Number(value.toPrecision(7)));

/** A number that is dragged sideways, stepped with the arrow keys, or clicked and typed. */
export function NumberField(props: Props) {
  const { label, value, isMissing, onChange, min = -Infinity, integer = false } = props;
  const [typed, setTyped] = useState<string>();
  const drag = useRef<{ x: number; start: number; fine: boolean; gesture?: symbol }>(undefined);

  function change(next: number, gesture?: symbol): void {
    onChange(Math.max(min, integer ? Math.round(next) : next), gesture);
  }

  function press(event: PointerEvent<HTMLInputElement>): void {
    if (event.button !== 0 || document.activeElement === event.currentTarget) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, start: value, fine: event.shiftKey };
  }

  function move({ clientX }: PointerEvent): void {
    if (!drag.current) return;
    const { x, start, fine, gesture } = drag.current;
    if (!gesture && Math.abs(clientX - x) < DRAG_THRESHOLD_PX) return;
    drag.current.gesture ??= Symbol('drag');
    const moved = start + Math.round(clientX - x) * stepOf(start, integer, fine);
    change(Number(moved.toFixed(12)), drag.current.gesture);
  }

  function release({ currentTarget }: PointerEvent<HTMLInputElement>): void {
    if (!drag.current) return;
    // After a drag the keys go to the editor, so that the next one can be undo.
    if (drag.current.gesture) currentTarget.closest<HTMLElement>('#graph-editor')?.focus();
    else {
      currentTarget.focus();
      currentTarget.select();
    }
  }

  function commit(): void {
    if (typed?.trim()) takeNumber(typed, { label: toLabel(label) }, change);
    setTyped(undefined);
  }

  function onKeyDown({ key, shiftKey, currentTarget }: KeyboardEvent<HTMLElement>): void {
    if (key === 'Enter') currentTarget.blur();
    if (key === 'Escape') setTyped(undefined);
    if (key !== 'ArrowUp' && key !== 'ArrowDown') return;
    const step = 10 * stepOf(value, integer, shiftKey);
    setTyped(undefined);
    change(Number((value + (key === 'ArrowUp' ? step : -step)).toFixed(12)));
  }

  return (
    <input
      className="number nodrag"
      aria-label={label}
      inputMode="decimal"
      value={typed ?? (isMissing ? '' : integer ? String(value) : format(value))}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    />
  );
}
