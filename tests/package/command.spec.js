// The command, as the tarball installs it.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { base64, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { openSea } from '../support/scenes.js';
import { library } from '../support/test.js';
import { expect, expectSea, test } from './consumer.js';

const withMesh = (url) => ({
  ...openSea(),
  objects: [{ id: 'boat', shape: { type: 'mesh', asset: 'boat' }, position: [0, 1, 15] }],
  assets: { boat: { url } },
});
const OBJ = boxObj([2, 1, 4]);
const BOAT = {
  'models/my boat.obj': OBJ,
  'models/paint.mtl': RED_PAINT,
  'seas/boat.json': withMesh('../models/my boat.obj'),
};
const LOOP = [
  { id: 'a', type: 'sin', inputs: { value: { from: 'a' } } },
  { id: 'out', type: 'output', inputs: { height: { from: 'a' } } },
];
const decode = async (link) => (await library()).decodeScene(link.trim());

test('each command has help, and wrong usage exits with 2', async ({ project }) => {
  for (const name of ['serve', 'check', 'link', 'page', 'render']) {
    const usage = expect.stringContaining(`Usage: spindrift-ocean ${name}`);
    expect(await project.command(name, '--help')).toEqual({ code: 0, stdout: usage, stderr: '' });
  }
  const WRONG = {
    '': 'Usage',
    draw: 'no command "draw"',
    check: 'Name a scene file',
    'serve --prot 1': '--prot',
    'serve --port 70000': '"70000"',
    'link a.json b.json': '"b.json"',
    'link storm --base example.org': '"example.org"',
    'page storm': '-o sea.html',
    'page storm -o a.png': '"a.png"',
    'render storm': '-o poster.png',
    'render storm -o a.gif': '"a.gif"',
    'render storm -o a.png --size 9000x10': '"9000x10"',
    'render storm -o a.png --quality best': '"best"',
    'render storm -o a.png --time noon': '"noon"',
  };
  for (const [line, words] of Object.entries(WRONG)) {
    const result = await project.command(...line.split(' ').filter(Boolean));
    expect(result, line).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
  }
});

test('serve gives the right types, nothing outside dist/, and refuses a busy port', async ({ project }) => {
  await project.serving(project.bin, ['serve', '--port', '0'], async (url) => {
    const { hostname, port } = new URL(url);
    // Not fetch, which would tidy the path first.
    const ask = (path) => new Promise((resolve) => get({ hostname, port, path }, (answer) => resolve(answer.resume())));
    const TYPES = { '/': 'text/html', '/spindrift.wasm': 'application/wasm', '/spindrift-ocean.js': 'text/javascript' };
    for (const [path, type] of Object.entries(TYPES)) expect((await ask(path)).headers['content-type']).toContain(type);
    for (const path of ['/none.js', '/../package.json', '/..%2fpackage.json', '/%00', '/%E0%A4%A', '/scenes/']) {
      expect((await ask(path)).statusCode, path).toBe(404);
    }
    const busy = await project.command('serve', '--port', port);
    expect(busy).toMatchObject({ code: 1, stderr: expect.stringContaining(`port ${port}: it is in use`) });
  });
});

test('a scene reads alike however it was saved', async ({ project }) => {
  const scene = { title: 'Mer agitée 🌊', ...openSea() };
  const text = `// Mine\r\n${JSON.stringify(scene, null, 2)} /* end */`;
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  const files = {
    'plain.json': text,
    'marked.json': `\ufeff${text}`,
    'little.json': utf16(),
    'big.json': utf16().swap16(),
  };
  project.write(files);
  for (const name of Object.keys(files)) {
    const { code, stdout, stderr } = await project.command('link', name);
    expect([code, stderr], name).toEqual([0, '']);
    expect(await decode(stdout), name).toEqual(scene);
  }
});

test('check names the file, the pointer and the cause of each fault', async ({ project }) => {
  const FAULTS = {
    'range.json': [openSea(40), /\/water\/0\/waves\/sea\/0\/beaufort.*12/],
    'typo.json': [{ watter: [] }, /\/watter.*"water"/],
    'cut.json': ['{\n"water": [', /line 2/],
    'loop.json': [{ terrain: { type: 'graph', graph: { nodes: LOOP } } }, /\/terrain\/graph.*loop/],
    'word.json': ['island', /invalid-scene/],
    'missing.json': [withMesh('gone.stl'), /\/assets\/boat\/url: .*gone\.stl: there is no such file/],
    'unused.json': [{ assets: { spare: { url: 'spare.png' } } }, /\/assets\/spare\/url: .*no such file/],
    'outside.json': [withMesh('../elsewhere.stl'), /\/assets\/boat\/url: .*leads out of/],
    'bad.json': [withMesh('bad.glb'), /\/assets\/boat: .*unsupported-file/],
  };
  project.write({ ...BOAT, 'bad.glb': 'glTF and no more' });
  project.write(Object.fromEntries(Object.entries(FAULTS).map(([name, [content]]) => [name, content])));
  const { code, stdout, stderr } = await project.command('check', ...Object.keys(FAULTS), 'no.json', 'seas/boat.json');
  expect([code, stdout]).toEqual([1, 'seas/boat.json: OK\n']);
  const about = (name) => stderr.split('\n').find((line) => line.startsWith(`${name}: `));
  for (const [name, [, cause]] of Object.entries(FAULTS)) expect(about(name)).toMatch(cause);
  expect(about('no.json')).toContain('no such file');
  expect(stderr).not.toContain('127.0.0.1');

  project.write({ 'bare/boat.obj': OBJ, 'bare/sea.json': withMesh('boat.obj') });
  const bare = await project.command('check', 'bare/sea.json');
  expect(bare).toMatchObject({ code: 0, stderr: expect.stringMatching(/warning: .*paint\.mtl/) });
});

test('a link holds the assets, or their addresses, or is refused', async ({ project }) => {
  project.write(BOAT);
  const held = await project.command('link', 'seas/boat.json', '--base', 'https://example.org/sea');
  expect(held.stdout).toMatch(/^https:\/\/example\.org\/sea\/#s=1\.\S+\n$/);
  const { assets } = await decode(held.stdout);
  expect(assets).toEqual({ boat: { data: base64(OBJ) }, 'boat/paint.mtl': { data: base64(RED_PAINT) } });
  expect(await project.command('check', held.stdout.trim())).toEqual({ code: 0, stdout: 'The link: OK\n', stderr: '' });
  const cut = await project.command('check', held.stdout.slice(0, -20));
  expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining('damaged-link') });

  const named = await project.command('link', 'seas/boat.json', '--text', '--assets', 'https://example.org/seas');
  expect(named.stdout).toMatch(/^1\./);
  expect((await decode(named.stdout)).assets).toEqual({ boat: { url: 'https://example.org/models/my%20boat.obj' } });

  project.write({ 'noise.bin': randomBytes(2 ** 20), 'large.json': { assets: { noise: { url: 'noise.bin' } } } });
  const large = await project.command('link', 'large.json');
  expect(large).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/too large for a link.*--assets/) });
});

test('render draws a scene with the mesh beside it, as a PNG or a JPEG', async ({ project, page }) => {
  project.write({ 'poster/box.stl': boxStl([0, 0, 0], [2, 1, 2]), 'poster/sea.json': withMesh('box.stl') });
  const picture = async (source, out, ...options) => {
    await project.succeed(project.bin, ['render', source, '-o', out, '--quality', 'low', ...options]);
    return readFileSync(join(project.folder, out));
  };
  const png = await picture('poster/sea.json', 'sea.png', '--size', '160x90');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(await expectSea(page, png)).toEqual({ width: 160, height: 90 });
  const jpeg = await picture(
    'open-sea',
    'sea.jpg',
    '--size',
    '64x96',
    '--time',
    '30',
    '--seconds',
    '0.1',
    '--software',
  );
  expect(jpeg.toString('hex', 0, 3)).toBe('ffd8ff');
  expect(await expectSea(page, jpeg)).toEqual({ width: 64, height: 96 });
});

test('render says what stopped it, and writes nothing', async ({ project }) => {
  project.write({ 'typo.json': { watter: [] } });
  const FAILURES = [
    [['typo.json'], /typo\.json: .*\/watter/],
    [['storm', '--browser', '/no/chrome'], /no browser at \/no\/chrome.*--browser/],
    [['storm', '--browser', process.execPath], /ended early/],
    [['storm', '-o', 'no/folder.png'], /Could not write no\/folder\.png/],
  ];
  for (const [args, cause] of FAILURES) {
    const result = await project.command('render', '-o', 'none.png', ...args);
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  }
  expect(existsSync(join(project.folder, 'none.png'))).toBe(false);
});
