// A sea field is given in one of several forms that must not be mixed, so the panel shows one form and a switch.
import type { Field } from './field.ts';
import { addChoice, type Row } from './rows.ts';

/** What the engine takes a field to be when it is given in no form. */
export const IMPLIED_BEAUFORT = 4;

interface SeaForm {
  label: string;
  keys: string[];
  /** Absent for a form that only a file can supply. */
  starter?: object;
}

const BEAUFORT: SeaForm = { label: 'Beaufort force', keys: ['beaufort'], starter: { beaufort: IMPLIED_BEAUFORT } };
const FORMS: SeaForm[] = [
  BEAUFORT,
  { label: 'Height and period', keys: ['height', 'period', 'gamma'], starter: { height: 1.5, period: 8 } },
  { label: 'Wind and fetch', keys: ['windSpeed', 'fetch'], starter: { windSpeed: 10, fetch: 50_000 } },
  { label: 'Measured spectrum', keys: ['frequencies', 'densities', 'directions', 'spreads'] },
];
const FORM_KEYS = FORMS.flatMap(({ keys }) => keys);
/** A per-band list takes the place of the single value. */
const OVERRIDDEN_BY: Record<string, string> = { direction: 'directions', spread: 'spreads' };

function formOf(sea: Field): SeaForm {
  // Gamma alone decides nothing: the engine accepts it beside any form.
  const decides = (key: string) => key !== 'gamma' && sea.child(key).isSet;
  return FORMS.find(({ keys }) => keys.some(decides)) ?? BEAUFORT;
}

/** The keys of a sea field that have an effect in its present form. */
export function keysInUse(sea: Field): string[] {
  const { keys } = formOf(sea);
  const isOverridden = (key: string) => key in OVERRIDDEN_BY && sea.child(OVERRIDDEN_BY[key] as string).isSet;
  return sea.keys.filter((key) => (FORM_KEYS.includes(key) ? keys.includes(key) : !isOverridden(key)));
}

export function addFormSwitch(row: Row): void {
  const { editor, field } = row;
  editor.dependsOn(() => keysInUse(field).join());
  const offered = FORMS.filter((form) => form.starter || form === formOf(field));
  const description = 'How this wave field is given. For a measured spectrum, drop a NOAA buoy file on the page.';
  addChoice(
    { ...row, field: field.as({ description }) },
    {
      options: Object.fromEntries(offered.map(({ label }) => [label, label])),
      read: () => formOf(field).label,
      write(label) {
        const shared = Object.entries(field.value ?? {}).filter(([key]) => !FORM_KEYS.includes(key));
        editor.set(field, { ...FORMS.find((form) => form.label === label)?.starter, ...Object.fromEntries(shared) });
      },
    },
  );
}
