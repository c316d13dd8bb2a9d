// The page around each document. Every address in it is relative, and it has no inline script or style.
import { markdown } from './markdown.mjs';

const { escapeHtml } = markdown.utils;

/** @param {string} html */
const textOf = (html) => html.replace(/<[^>]*>/g, '');

/** @param {string} content */
function outline(content) {
  const headings = [...content.matchAll(/<h2 id="([^"]*)">(.*?)<\/h2>/g)];
  const items = headings.map(([, id, html = '']) => `<li><a href="#${id}">${textOf(html)}</a></li>`);
  return items.length > 1 ? `<nav id="outline" aria-label="On this page"><ul>${items.join('')}</ul></nav>` : '';
}

/**
 * @param {string} file
 * @param {string} content
 * @param {import('./contents.mjs').Section[]} contents
 */
export function layOut(file, content, contents) {
  const entries = [{ title: 'Spindrift', file: 'index.html' }, ...contents.flatMap((section) => section.entries)];
  const place = entries.findIndex((entry) => entry.file === file);
  if (place < 0) throw new Error(`Add docs/${file.replace(/html$/, 'md')} to a table of pages in README.md.`);

  /** @param {import('./contents.mjs').Entry | undefined} entry */
  const link = (entry, attributes = '') =>
    entry ? `<a href="${entry.file}"${attributes}>${escapeHtml(entry.title)}</a>` : '';
  const sections = contents.map((section) => {
    const links = section.entries.map((entry) => link(entry, entry.file === file ? ' aria-current="page"' : ''));
    return `<p>${escapeHtml(section.title)}</p><ul><li>${links.join('</li><li>')}</li></ul>`;
  });
  const title = textOf(/<h1.*?<\/h1>/.exec(content)?.[0] ?? '');
  const hasFigures = content.includes('<spindrift-ocean');

  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${place === 0 ? 'Spindrift manual' : `${title} · Spindrift`}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="manual.css">
<script type="module" src="search.js"></script>
${hasFigures ? '<script type="module" src="../spindrift-ocean.js"></script>' : ''}
</head>
<body>
<header>
<a id="skip" href="#text">Skip to the text</a>
<button type="button" popovertarget="pages">Pages</button>
<a id="home" href="index.html">Spindrift</a>
<search>
<input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off">
<div id="found" hidden><p role="status"></p><ol></ol></div>
</search>
<a href="../index.html">Playground</a>
</header>
<nav id="pages" aria-label="Pages" popover>${sections.join('\n')}</nav>
<main id="text">
<article data-pagefind-body>${content}</article>
<nav id="turn" aria-label="Previous and next">${link(entries[place - 1], ' rel="prev"')}${link(entries[place + 1], ' rel="next"')}</nav>
</main>
${outline(content)}
</body>
</html>
`;
}
