// Eleventy, because its pages need no base address, and so work under any sub-path like the rest of dist/.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
// @ts-expect-error It has no types.
import highlight from '@11ty/eleventy-plugin-syntaxhighlight';
import { readContents } from './contents.mjs';
import { layOut } from './layout.mjs';
import { adapt, markdown } from './markdown.mjs';

export const config = { templateFormats: ['md'], markdownTemplateEngine: false };

/** @param {any} eleventy */
export default function configure(eleventy) {
  const readme = readFileSync('README.md', 'utf8');
  const contents = readContents(readme);
  eleventy.addTemplate('index.md', readme);
  eleventy.addGlobalData('permalink', () => (/** @type {any} */ data) => `${data.page.filePathStem}.html`);
  eleventy.setLibrary('md', markdown);
  eleventy.addPlugin(highlight);
  eleventy.addTransform('layout', (/** @type {string} */ html, /** @type {string} */ path) =>
    layOut(basename(path), adapt(html), contents),
  );
  eleventy.addPassthroughCopy('docs/**/*.{jpg,png,webp,svg,json}');
  eleventy.addPassthroughCopy({ 'tools/manual/theme': '.', 'web/pages/icon.svg': 'icon.svg' });
}
