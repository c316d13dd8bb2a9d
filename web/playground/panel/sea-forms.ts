// A sea field is given in one of several forms that must not be mixed, so the panel shows one form and a switch.
import { askForFile } from '../shell/commands.ts';
import type { Field } from './field.ts';
import { choiceRow } from './rows.ts';

interface SeaForm {
  label: string;
  keys: string[];
  /** Absent for a form that only a file can supply. */
  starter?: object;
}

const BEAUFORT: SeaForm = { label: 'Beaufort force', keys: ['beaufort'], starter: { beaufort: 4 } };
const FORMS: SeaForm[] = [
  BEAUFORT,
  { label: 'Height and period', keys: ['height', 'period'], starter: { height: 1.5, period: 8 } },
  { label: 'Wind and fetch', keys: ['windSpeed', 'fetch'], starter: { windSpeed: 10, fetch: 50_000 } },
  { label: 'Measured, from a file', keys: ['frequencies', 'densities', 'directions', 'spreads'] },
];
/** A list with a value for each band takes the place of the single value, and a measured peak has its own shape. */
const OVERRIDDEN_BY: Record<string, string> = { direction: 'directions', spread: 'spreads', gamma: 'frequencies' };

export const formWith = (key: string) => FORMS.find(({ keys }) => keys.includes(key));

const formOf = (sea: Field) => FORMS.find(({ keys }) => keys.some((key) => sea.child(key).isSet)) ?? BEAUFORT;

/** Whether this key of a sea field has an effect in its present form. */
export function isInUse(sea: Field, key: string): boolean {
  const form = formWith(key);
  return form ? form === formOf(sea) : !(key in OVERRIDDEN_BY && sea.child(OVERRIDDEN_BY[key] as string).isSet);
}

export function switchForm(sea: Field, { starter }: SeaForm): void {
  const shared = Object.entries(sea.value ?? {}).filter(([key]) => !formWith(key));
  if (starter) sea.set({ ...starter, ...Object.fromEntries(shared) });
  else askForFile();
}

export function formRow(sea: Field): HTMLElement {
  const description = 'How this wave field is given. A measured spectrum comes from a buoy file or a CSV.';
  return choiceRow(sea.child('form').as({ title: 'Given by', description, isRequired: true }), {
    options: FORMS.map(({ label }, index) => [String(index), label]),
    read: () => String(FORMS.indexOf(formOf(sea))),
    write: (index) => switchForm(sea, FORMS[Number(index)] ?? BEAUFORT),
  });
}
