// The fenced code of a Markdown page, so that tests run what readers copy.
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

/**
 * Each is `{ section, language, code, file }`. It has a `file` if the words before it end like "in `main.js`:".
 * @param {string} page From the repository's root.
 */
export function readSnippets(page) {
  const tokens = new MarkdownIt({ html: true }).parse(
    readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8'),
    {},
  );
  let section = '';
  return tokens.flatMap(({ type, info, content }, index) => {
    if (type === 'heading_open') section = tokens[index + 1].content;
    if (type !== 'fence' && type !== 'code_block') return [];
    const file = /`([^`]+)`:$/.exec(tokens[index - 2]?.content ?? '')?.[1];
    return [{ section, language: info, code: content, file }];
  });
}
