// Rooms use only the rooms before them. `node tools/rooms.mjs` lists each use that breaks this, as the lint stage does.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Of crate/src and shaders/, as docs/architecture.md lists them. */
const ENGINE_ROOMS = [
  ...['constants', 'parameter', 'graph', 'scene', 'sea', 'shape'],
  ...['gpu', 'terrain', 'water', 'bodies', 'effects', 'world', 'render', 'engine', 'bindings'],
];
/** Of web/, as docs/development.md lists them. `index` is the package's entry point. */
const WEB_ROOMS = [
  'generated',
  'ocean',
  'gauges',
  'element',
  'index',
  'host',
  'three',
  'standalone',
  'benchmark',
  'pages',
  'playground',
];
/** A library counts as part of the first room that may use it. */
const LIBRARIES = { gpu: /\bwgpu::/, bindings: /\b(wasm_bindgen\w*|web_sys|js_sys)::/ };

/** @param {string} text @param {RegExp} pattern */
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture = '']) => capture);
/** @param {string} text */
const withoutComments = (text) => text.replace(/(^|\s)\/\/.*/g, '');
/** @param {string} path */
const roomOf = (path) => path.split(/[/.]/)[0] ?? '';

/**
 * The first name of each path that starts at the root: `root::a::b`, `root::{a::b, c}`, or `super::` often enough.
 * @param {string} text @param {string} root @param {number} depth of the module below the root
 */
function namesFromRoot(text, root, depth) {
  const starts = text.matchAll(new RegExp(`(?:\\b${root}::|(?<!::)(?:super::){${depth}})(\\w+|\\{[^;]*)`, 'g'));
  return [...starts].flatMap(([, start = '']) => {
    let inner = start.replace(/^\{/, '');
    while (/\{[^{}]*\}/.test(inner)) inner = inner.replace(/\{[^{}]*\}/g, '');
    return captures(inner, /(?:^|,)\s*(\w+)/g);
  });
}

/** @type {{ root: string, rooms: string[], files: RegExp, uses(text: string, path: string): string[] }[]} */
const TREES = [
  {
    root: 'crate/src',
    rooms: ENGINE_ROOMS,
    files: /\/.*\.rs$/,
    uses: (text, path) => [
      ...namesFromRoot(text, 'crate', path.replace(/\/mod\.rs$/, '').split('/').length),
      ...captures(text, /\bshaders::(?!\w+::Bindings)(terrain|water|bodies|effects|render|engine)\b/g),
      ...Object.entries(LIBRARIES).flatMap(([room, pattern]) => (pattern.test(text) ? [room] : [])),
    ],
  },
  {
    root: 'shaders',
    rooms: ENGINE_ROOMS,
    files: /\.w[eg]sl$/,
    uses: (text, path) => namesFromRoot(text, 'package', path.split('/').length),
  },
  {
    root: 'web',
    rooms: WEB_ROOMS,
    files: /^(?!generated\/).*\.(tsx?|css)$/,
    uses: (text, path) =>
      captures(text, /['"](\.\.?\/[^'"]+)['"]/g).map((used) => roomOf(posix.join(posix.dirname(path), used))),
  },
];

const faults = TREES.flatMap(({ root, rooms, files, uses }) => {
  const folder = new URL(`../${root}/`, import.meta.url);
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  return paths
    .filter((path) => files.test(path))
    .flatMap((path) => {
      const room = roomOf(path);
      if (!rooms.includes(room)) return [`${root}/${path} is in no room. Give ${room} its place in tools/rooms.mjs.`];
      const used = uses(withoutComments(readFileSync(new URL(path, folder), 'utf8')), path);
      const later = rooms.slice(rooms.indexOf(room) + 1).filter((other) => used.includes(other));
      return later.map((other) => `${root}/${path} uses what belongs to ${other}, which comes after ${room}.`);
    });
});
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
