// The module's types: the declarations that its entries lead to, in a form that any TypeScript from 5.2 on resolves.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runPackage } from '../setup/packages.mjs';
import { root } from '../setup/shell.mjs';

/** Its groups are the text before a relative path, and that path without its extension. */
const IMPORT = /(\b(?:from |import ?\(?)['"])(\.[^'"]*?)(?:\.d)?\.[jt]s(?=['"])/g;
const STYLE_IMPORT = /^import ['"].*\.css['"];\n/gm;
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

/** @param {string} folder */
export function writeDeclarations(folder) {
  const all = mkdtempSync(join(tmpdir(), 'spindrift-types-'));
  try {
    const emit = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--stripInternal', '--noCheck'];
    runPackage('typescript', 'tsc', ['--project', 'web', ...emit, '--rootDir', '.', '--outDir', all]);
    const filter = (/** @type {string} */ path) => path.endsWith('generated') || path.endsWith('.d.ts');
    cpSync(join(root, 'web', 'generated'), join(all, 'web', 'generated'), { recursive: true, filter });
    rmSync(folder, { recursive: true, force: true });
    for (const entry of ['index', 'host/index', 'three/index']) copyWithImports(entry, join(all, 'web'), folder);
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}

/**
 * @param {string} module A path within both folders, without its extension.
 * @param {string} from
 * @param {string} to
 */
function copyWithImports(module, from, to) {
  const copy = join(to, `${module}.d.ts`);
  if (existsSync(copy)) return;
  const text = readFileSync(join(from, `${module}.d.ts`), 'utf8').replace(STYLE_IMPORT, '');
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, (text.includes('Symbol.dispose') ? DISPOSABLE : '') + text.replace(IMPORT, '$1$2.js'));
  for (const [, , path = ''] of text.matchAll(IMPORT)) copyWithImports(join(dirname(module), path), from, to);
}
