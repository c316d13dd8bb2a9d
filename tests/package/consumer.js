// Projects outside the checkout that have installed the package.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root } from '../../tools/setup/shell.mjs';
import { test as base, expect } from '../support/test.js';

export { expect };

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** As in a user's shell, without what the npm that runs these tests hands down about this project. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|FORCE_COLOR)/.test(name)),
);

/** Has stand-ins for Rust's programs, which fail, ahead of any real ones. */
function envWithoutRust(folder) {
  mkdirSync(folder);
  for (const name of ['cargo', 'rustc', 'rustup', 'micromamba']) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} is not installed" >&2\nexit 127\n`, { mode: 0o755 });
  }
  const others = process.env.PATH.split(delimiter).filter((path) => !existsSync(join(path, 'cargo')));
  return { ...shellEnv, PATH: [folder, ...others, dirname(process.execPath)].join(delimiter) };
}

class Project {
  constructor(folder, env) {
    this.folder = folder;
    this.env = env;
    this.package = join(folder, 'node_modules', 'spindrift-ocean');
    this.bin = join(folder, 'node_modules', '.bin', 'spindrift-ocean');
    this.write({ 'package.json': { name: 'consumer', private: true, type: 'module' } });
  }

  /** A new, empty project with the same environment. */
  beside(name) {
    return new Project(join(dirname(this.folder), name), this.env);
  }

  /** Text, bytes, or what becomes JSON, by path. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), isRaw ? content : JSON.stringify(content));
    }
  }

  run(program, args, options) {
    return new Promise((resolve) => {
      const all = { cwd: this.folder, env: this.env, maxBuffer: 2 ** 26, timeout: 900_000, ...options };
      execFile(program, args, all, (error, stdout, stderr) =>
        resolve({ code: error ? error.code : 0, stdout, stderr }),
      );
    });
  }

  /** What a program prints, which must succeed. */
  async succeed(program, args, options) {
    const { code, stdout, stderr } = await this.run(program, args, options);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

  install(...packages) {
    return this.succeed('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...packages]);
  }

  command(...args) {
    return this.run(this.bin, args);
  }

  /** Runs a server until `use` ends, and gives it the address that the server prints. */
  async serving(program, args, use) {
    const env = { ...this.env, NO_COLOR: '1' };
    const server = spawn(program, args, { cwd: this.folder, env, stdio: ['pipe', 'pipe', 'inherit'] });
    const ended = once(server, 'exit');
    try {
      for await (const line of createInterface(server.stdout)) {
        const url = /http:\/\/127\.0\.0\.1:\d+\/\S*/.exec(line)?.[0];
        if (url) return await use(url);
      }
      throw new Error(`${program} ended before it printed an address.`);
    } finally {
      server.kill();
      await ended;
    }
  }
}

/**
 * Installs from a repository that has this working tree as its one commit, with the checkout's own target/.
 * The stage has just built the same source. A hook dates the clone's files before that, so Cargo finds nothing to do,
 * and leaves target/ as it was; the pages, the types and the manual are built afresh.
 */
export async function installFromGit(scratch) {
  const [repository, template] = [join(scratch, 'repository'), join(scratch, 'template')];
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  for (const file of git(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  }
  git(repository, 'init');
  git(repository, 'add', '.');
  const author = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  git(repository, ...author.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '--message', 'Snapshot');
  mkdirSync(join(template, 'hooks'), { recursive: true });
  const backdate = '#!/bin/sh\nfind . -name .git -prune -o -exec touch -t 200001010000 {} +\n';
  writeFileSync(join(template, 'hooks', 'post-checkout'), backdate, { mode: 0o755 });

  const target = process.env.CARGO_TARGET_DIR ?? join(root, 'target');
  const project = new Project(join(scratch, 'git'), {
    ...shellEnv,
    GIT_TEMPLATE_DIR: template,
    CARGO_TARGET_DIR: target,
  });
  await project.install(`git+${pathToFileURL(repository)}`);
  return project;
}

const worker = { scope: 'worker', timeout: 600_000 };

export const test = base.extend({
  draws: true,

  scratch: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), 'spindrift package ')));
      await use(folder);
      rmSync(folder, { recursive: true, force: true });
    },
    worker,
  ],

  /** Has the tarball of dist/ as it is, and no Rust. */
  project: [
    async ({ scratch }, use) => {
      const project = new Project(join(scratch, 'tarball'), envWithoutRust(join(scratch, 'no-rust')));
      const pack = ['pack', '--ignore-scripts', '--json', '--pack-destination', scratch];
      [project.tarball] = JSON.parse(await project.succeed('npm', pack, { cwd: root }));
      await project.install(join(scratch, project.tarball.filename));
      await use(project);
    },
    worker,
  ],
});

/** The mean colour of the top and the bottom rows of a picture, and how many colours it has. Runs in a page. */
async function survey(base64) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  const mean = (y, channel) =>
    context.getImageData(0, y, width, 1).data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) /
    width;
  const [top, bottom] = [2, height - 3].map((y) => [0, 1, 2].map((channel) => mean(y, channel)));
  const colours = new Set(new Uint32Array(context.getImageData(0, 0, width, height).data.buffer)).size;
  return { width, height, top, bottom, colours };
}

/** Blue water under a brighter sky. Returns the picture's size. */
export async function expectSea(page, bytes) {
  const { top, bottom, colours, ...size } = await page.evaluate(survey, bytes.toString('base64'));
  expect(colours).toBeGreaterThan(200);
  expect(bottom[2]).toBeGreaterThan(bottom[0]);
  expect(top[2]).toBeGreaterThan(bottom[2]);
  return size;
}
