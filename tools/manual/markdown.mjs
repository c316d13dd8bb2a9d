// Markdown that is written for GitHub, as the manual shows it.
import { slug } from 'github-slugger';
import MarkdownIt from 'markdown-it';
import anchor from 'markdown-it-anchor';

/** Headings get the anchors that GitHub gives them, so one link serves both. */
export const markdown = new MarkdownIt({ html: true }).use(anchor, {
  slugify: (/** @type {string} */ text) => slug(text),
  tabIndex: false,
  permalink: anchor.permalink.headerLink(),
});

/**
 * The README is the front page, beside the pages of docs/.
 * @param {string} address
 */
export function inManual(address) {
  if (/^\w+:/.test(address)) return address;
  return address
    .replace(/^docs\//, '')
    .replace(/^\.\.\/README\.md/, 'index.md')
    .replace(/\.md(?=#|$)/, '.html');
}

/** @param {string} html */
export function adapt(html) {
  return (
    html
      .replace(/(<(?:a href|img src)=")([^"]*)/g, (_, start, address) => start + inManual(address))
      // GitHub drops the element and shows the picture inside it. Here, that picture is its poster.
      .replace(
        /(<spindrift-ocean\b[^>]*)>\s*<img src=("[^"]*")\s+alt=("[^"]*")>/g,
        '$1 poster=$2 alt=$3><noscript><img src=$2 alt=$3></noscript>',
      )
      // What scrolls sideways must take the focus, for those who have only keys.
      .replace(/<(pre|table)\b/g, '<$1 tabindex="0"')
      // A strict Content Security Policy refuses the style that aligns a column.
      .replace(/(<t[hd]) style="text-align:(\w+)"/g, '$1 class="$2"')
  );
}
