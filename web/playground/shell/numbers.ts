// Reads numbers as people type them, and as the playground prints them: "184,500", "−0.5", "20,25", "12.5 s".

const PLAIN = /^(\d+\.?\d*|\.\d+)$/;
/** By the sign between the thousands: whole numbers in groups of three, then perhaps a fraction after another sign. */
const GROUPED = [
  /^(?<whole>[1-9]\d{0,2}(,\d{3})+)(\.(?<fraction>\d*))?$/,
  /^(?<whole>[1-9]\d{0,2}(\.\d{3})+)(,(?<fraction>\d*))?$/,
  /^(?<whole>[1-9]\d{0,2}([\s'’]\d{3})+)([.,](?<fraction>\d*))?$/,
];

export interface Writing {
  /** The box's own unit, which may follow the number. Any other is refused, and not passed over. */
  unit?: string | undefined;
  /** The reader's language, which is the browser's if it is left out. */
  locale?: string;
}

function asGrouped(digits: string): string | undefined {
  const { whole, fraction = '' } = GROUPED.map((pattern) => pattern.exec(digits)).find(Boolean)?.groups ?? {};
  return whole && `${whole.replace(/\D/g, '')}.${fraction}`;
}

function spellingsOf(digits: string, locale: string | undefined): string[] {
  const [grouped, decimal] = [asGrouped(digits), PLAIN.exec(digits.replace(',', '.'))?.[0]];
  if (!grouped || !decimal) return [grouped ?? decimal ?? []].flat();
  // One sign before three digits. It means what we print, unless the reader's own language has it the other way round.
  // No box shows a fraction that ends in 0, so "1.250" is then not ours, and "1.125" is.
  const isComma = digits.includes(',');
  const isInDoubt = (0.5).toLocaleString(locale).includes(',') && (isComma || digits.endsWith('0'));
  return isInDoubt ? [grouped, decimal] : [isComma ? grouped : decimal];
}

/** What the text may mean: nothing if it is no number, and two things if only its writer can tell which. */
export function readingsOf(text: string, { unit = '', locale }: Writing = {}): number[] {
  const trimmed = text.trim();
  const bare = unit && trimmed.endsWith(unit) ? trimmed.slice(0, -unit.length).trim() : trimmed;
  const [, sign = '', digits = '', exponent = ''] =
    /^([+-]?)(.*?)(e[+-]?\d+)?$/i.exec(bare.replace(/[−–]/g, '-')) ?? [];
  return spellingsOf(digits, locale)
    .map((spelling) => Number(sign + spelling + exponent))
    .filter(Number.isFinite);
}

/** The items of a list, as it is pasted from a spreadsheet, from JSON or from a box of ours. */
export function itemsOf(text: string): string[] {
  const words = text.split(/,?\s+|;/).filter(Boolean);
  const isByCommas = words.length === 1 || text.includes('[');
  const isOne = (word: string) => !isByCommas && readingsOf(word).length > 0;
  return words.flatMap((word) => (isOne(word) ? word : word.split(/[,[\]]/).filter(Boolean)));
}
