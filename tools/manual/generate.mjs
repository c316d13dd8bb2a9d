// node tools/manual/generate.mjs FOLDER, from the repository's root: Eleventy writes the pages, and Pagefind indexes them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
// @ts-expect-error It has no types.
import Eleventy from '@11ty/eleventy';
import * as pagefind from 'pagefind';
import { fail, root } from '../setup/shell.mjs';
import { deadLinks } from './links.mjs';

const [folder = fail('usage: node tools/manual/generate.mjs FOLDER')] = process.argv.slice(2);
const options = { configPath: 'tools/manual/eleventy.config.mjs', quietMode: true };
await new Eleventy('docs', relative(root, folder), options).write();

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => file.replaceAll('\\', '/'));
const pages = files.filter((file) => file.endsWith('.html'));
const dead = deadLinks(
  Object.fromEntries(pages.map((page) => [page, readFileSync(join(folder, page), 'utf8')])),
  files,
);
if (dead.length > 0) fail(`The manual has dead links:\n  ${dead.join('\n  ')}`);

const { index = fail('Pagefind could not start.') } = await pagefind.createIndex();
const { errors } = await index.addDirectory({ path: folder });
if (errors.length > 0) fail(errors.join('\n'));
for (const { path, content } of (await index.getFiles()).files) {
  // Its ready-made search boxes are most of its bytes, and the manual has one of its own.
  if (/-ui\.|highlight/.test(path)) continue;
  const file = join(folder, 'search', path);
  await mkdir(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
await pagefind.close();
