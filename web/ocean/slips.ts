// What a caller most likely meant, where JavaScript would take a wrong value for an empty object.

const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);

const REMEDIES: Record<string, string> = {
  Promise: 'Is an await missing?',
  Response: 'Pass await response.text().',
  File: 'Pass await file.text(), or open it with importFile.',
  Blob: 'Pass await blob.text().',
  FileList: 'Open its files with importFile.',
  ArrayBuffer: 'Pass its text, from a TextDecoder.',
  Map: 'Pass Object.fromEntries(map).',
  Set: 'Pass [...set].',
  Function: 'Is a call missing?',
  AsyncFunction: 'Is a call missing?',
};

/** Like "a Promise. Is an await missing?", for anything that is not plain data. */
export function slipIn(value: unknown): string | undefined {
  if (Object(value) !== value || Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value))
    return undefined;
  const kind = typeof (value as PromiseLike<unknown>).then === 'function' ? 'Promise' : kindOf(value);
  // A JSON module has its data under `default`, and the engine names that field.
  if (kind === 'Object' || kind === 'Module') return undefined;
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}. ${REMEDIES[kind] ?? ''}`.trim();
}

/** The name that `key` is a misspelling of, if it looks like one. */
export function nameMeant(key: string, names: readonly string[]): string | undefined {
  const pairsOf = (word: string) =>
    [...` ${word.toLowerCase()}`].map((letter, at, all) => letter + (all[at + 1] ?? ' '));
  const likeness = (name: string) =>
    pairsOf(name).filter((pair) => pairsOf(key).includes(pair)).length / (1 + Math.max(name.length, key.length));
  return names.filter((name) => likeness(name) >= 0.5).sort((a, b) => likeness(b) - likeness(a))[0];
}
