import { keyLabel, toLabel } from '../ocean/words.ts';

export { keyLabel, toLabel };

/** Text that names fields as the scene's JSON does, with them spelled as words. */
export const inWords = (text: string): string =>
  text
    .replaceAll('`', '')
    .replace(/"[^"]*"|\b[a-z]+(?:[A-Z][a-z]+)+\b/g, (name) => (name[0] === '"' ? name : keyLabel(name).toLowerCase()));

/** What a water body, an object or another item of a list is called. */
export function nameOf(item: unknown, noun: string, index: number): string {
  return (item as { id?: string } | undefined)?.id || `${noun} ${index + 1}`;
}
