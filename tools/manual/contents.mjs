// The README's tables of pages are the manual's navigation too.
import { inManual } from './markdown.mjs';

/** @typedef {{ title: string, file: string }} Entry */
/** @typedef {{ title: string, entries: Entry[] }} Section */

/**
 * @param {string} readme
 * @returns {Section[]} One for each table under "Documentation", named by its first column.
 */
export function readContents(readme) {
  const tables = readme.slice(readme.indexOf('\n## Documentation')).match(/(^\|.*\n)+/gm) ?? [];
  return tables.map((table) => {
    const [title = '', ...cells] = table.split('\n').map((row) => row.split('|')[1]?.trim() ?? '');
    const links = [...cells.join('\n').matchAll(/\[(.+?)\]\((.+?)\)/g)];
    return { title, entries: links.map(([, name = '', address = '']) => ({ title: name, file: inManual(address) })) };
  });
}
