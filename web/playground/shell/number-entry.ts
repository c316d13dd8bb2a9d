// Takes a typed number for any box of the playground, and tells or asks the user where it cannot.
import { notice } from '../../pages/notice.ts';
import { make } from './dom.ts';
import { itemsOf, readingsOf } from './numbers.ts';

export interface Quantity {
  label: string;
  unit?: string | undefined;
}

function askWhich(label: string, text: string, readings: number[], choose: (index: number) => unknown): void {
  const offers = readings.map((reading, index) => ({
    label: String(reading),
    run() {
      notice.clear();
      return choose(index);
    },
  }));
  notice.refusal(`${label}: "${text}" can be read in two ways. Which did you mean?`, ...offers);
}

/** Calls `use` now and gives true; or says what is wrong, or asks what was meant and calls it with the answer. */
export function takeNumber(text: string, { label, unit }: Quantity, use: (value: number) => unknown): boolean {
  const readings = readingsOf(text, { unit });
  const choose = (index: number) => use(readings[index] as number);
  if (readings.length === 0)
    notice.error(`${label} must be a number${unit ? `, in ${unit}` : ''}, and "${text}" is not one.`);
  else if (readings.length > 1) askWhich(label, text, readings, choose);
  else {
    notice.succeeded();
    choose(0);
  }
  return readings.length === 1;
}

/** The same for a list. One answer settles all its items. */
export function takeNumbers(text: string, label: string, use: (values: number[]) => unknown): void {
  const items = itemsOf(text).map((word) => ({ word, readings: readingsOf(word) }));
  const choose = (index: number) => use(items.map(({ readings }) => (readings[index] ?? readings[0]) as number));
  const odd = items.find(({ readings }) => readings.length === 0);
  const unsure = items.find(({ readings }) => readings.length > 1);
  if (odd) notice.error(`${label} must be numbers with spaces between them, and "${odd.word}" is not one.`);
  else if (unsure) askWhich(label, unsure.word, unsure.readings, choose);
  else {
    notice.succeeded();
    choose(0);
  }
}

/** NaN unless the box holds one plain reading. */
export function numberIn({ value, dataset: { unit } }: HTMLInputElement): number {
  const [first = Number.NaN, second] = readingsOf(value, { unit });
  return second === undefined ? first : Number.NaN;
}

/** A box of text, since one of `type="number"` drops or misreads a comma before any script sees it. */
export function numberInput(unit = '', least = -Infinity): HTMLInputElement {
  const box = make('input', { type: 'text', className: 'number', autocomplete: 'off', spellcheck: false });
  box.dataset.unit = unit;
  // A phone's pad of digits has no minus sign.
  if (least >= 0) box.inputMode = 'decimal';
  return box;
}

/** The up and down keys ask `next` for the number that is so many steps on, and enter it. */
export function stepByKeys(box: HTMLInputElement, next: (steps: number) => number): void {
  box.addEventListener('keydown', (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    box.value = String(Number(next(way * (event.shiftKey ? 10 : 1)).toPrecision(12)));
    for (const type of ['input', 'change']) box.dispatchEvent(new Event(type, { bubbles: true }));
  });
}

/** The words beside the box, without the unit in brackets. */
const labelOf = (box: HTMLInputElement) =>
  box.ariaLabel ?? box.labels?.[0]?.textContent?.replace(/\s*\(.*\)$/, '') ?? 'This';

/** A box for a number of the scene, which checks the range. `enter` gets undefined when it has been emptied. */
export function sceneNumber(unit: string, enter: (value: number | undefined) => unknown): HTMLInputElement {
  const box = numberInput(unit);
  stepByKeys(box, (steps) => (numberIn(box) || 0) + steps);
  box.onchange = () => {
    if (!box.value.trim()) enter(undefined);
    else if (!takeNumber(box.value, { label: labelOf(box), unit }, enter)) box.value = box.dataset.shown ?? '';
  };
  return box;
}

export interface Limits {
  min: number;
  max: number;
  /** The number must be a multiple of this. */
  step?: number;
  unit?: string;
}

/** Why the box of a form cannot be used, or nothing if it can. */
function faultOf(box: HTMLInputElement, { min, max, step }: Limits): string {
  const value = numberIn(box);
  if (value >= min && value <= max && !(step && value % step)) return '';
  const kind = step === 1 ? 'a whole number' : step ? `a multiple of ${step}` : 'a number';
  return `${labelOf(box)} must be ${kind} from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}.`;
}

/** A box that is read later, by `numberIn`. While it is out of its limits, it is invalid and its form is not sent. */
export function formNumber(first: number, limits: Limits): HTMLInputElement {
  const { min, max, step = 1, unit } = limits;
  const box = numberInput(unit, min);
  box.value = String(first);
  box.addEventListener('input', () => box.setCustomValidity(faultOf(box, limits)));
  box.addEventListener('change', () => {
    const readings = readingsOf(box.value, { unit });
    if (readings.length < 2) return notice.succeeded();
    askWhich(labelOf(box), box.value, readings, (index) => fillIn(box, readings[index] as number));
  });
  stepByKeys(box, (steps) => Math.min(max, Math.max(min, (numberIn(box) || 0) + steps * step)));
  return box;
}

/** Puts a number in the box of a form, which is then checked as if it had been typed. */
export function fillIn(box: HTMLInputElement, value: number): void {
  box.value = String(value);
  box.dispatchEvent(new Event('input', { bubbles: true }));
}
