// Checks on the options of `importFile`.
import { OceanError } from '../errors.ts';
import type { ImportOptions, SpectrumLayout } from '../types.ts';

/** The engine checks their values, as fields of the shape or the terrain. */
const SCENE_FIELDS = ['length', 'cell', 'heightScale', 'heightOffset', 'encoding', 'columns'];
const AXES = ['x', 'y', 'z', '-x', '-y', '-z'];
const CHOICES: Record<string, string[]> = { units: ['m', 'cm', 'mm', 'in', 'ft'], up: AXES, bow: [...AXES, 'auto'] };
const NAMES = [...Object.keys(CHOICES), 'mirror', ...SCENE_FIELDS, 'record', 'station', 'layout'];
const SPECTRUM_UNITS = ['Hz', 's', 'rad/s'];

function isLayout({ axis, axisUnit, density, densityPer, direction, spread }: SpectrumLayout): boolean {
  const columns = [axis, density, direction ?? 0, spread ?? 0];
  const hasUnits = [axisUnit, densityPer].every((unit) => SPECTRUM_UNITS.includes(unit));
  return hasUnits && columns.every((column) => Number.isInteger(column) && column >= 0 && column < 2 ** 16);
}

function faultOf(key: string, value: unknown): string | undefined {
  if (!NAMES.includes(key)) return `There is no option "${key}". Choose from: ${NAMES.join(', ')}.`;
  if (value === undefined) return undefined;
  if (key === 'record' && (value === null || Number.isNaN(new Date(value as string).getTime()))) {
    return `Expected record to be a time, like "2024-03-01T00:50Z", and got ${value}.`;
  }
  if (key === 'station' && typeof value !== 'string') return `Expected station to be a name, and got ${value}.`;
  if (key === 'layout' && !isLayout(Object(value))) {
    return `Expected layout to have the columns axis and density, and an axisUnit and densityPer of ${SPECTRUM_UNITS.join(', ')}.`;
  }
  if (key === 'mirror' && typeof value !== 'boolean') return `Expected mirror to be true or false, and got ${value}.`;
  const known = CHOICES[key];
  if (!known || (typeof value === 'string' && known.includes(value.toLowerCase()))) return undefined;
  return `"${value}" is no choice for ${key}. Choose from: ${known.join(', ')}.`;
}

export function checkImportOptions(options: ImportOptions | undefined): ImportOptions {
  for (const [key, value] of Object.entries(options ?? {})) {
    const fault = faultOf(key, value);
    if (fault) throw new OceanError('invalid-argument', fault);
  }
  return options ?? {};
}
