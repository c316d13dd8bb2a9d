// Finds addresses in the manual that lead nowhere, or that would tie it to one place on a server.

/** What the manual may use from the rest of dist/. */
const BESIDE = ['../index.html', '../embed.html', '../spindrift-ocean.js', '../scene.schema.json'];

/**
 * @param {Record<string, string>} pages HTML by file name. All pages lie in the manual's own folder.
 * @param {string[]} files Every file in that folder.
 * @returns {string[]} The page, the address and the fault, for each.
 */
export function deadLinks(pages, files) {
  /**
   * @param {string} page
   * @param {string} tag
   * @param {string} address
   */
  function faultOf(page, tag, address) {
    if (/^(\w+:|\/\/)/.test(address)) return tag === 'a' ? undefined : 'is fetched from another host';
    const [path = '', anchor] = address.split('#');
    const file = decodeURI(path.replace(/\?.*/, '')) || page;
    if (BESIDE.includes(file)) return undefined;
    if (!files.includes(file)) return 'does not exist';
    return anchor && !pages[file]?.includes(` id="${decodeURIComponent(anchor)}"`) ? 'has no such heading' : undefined;
  }

  return Object.entries(pages).flatMap(([page, html]) =>
    [...html.matchAll(/<([\w-]+)(\s[^>]*)>/g)].flatMap(([, tag = '', attributes = '']) =>
      [...attributes.matchAll(/\s(?:href|src|poster)="([^"]*)"/g)].flatMap(([, address = '']) => {
        const fault = faultOf(page, tag, address);
        return fault ? [`${page}: ${address} ${fault}`] : [];
      }),
    ),
  );
}
