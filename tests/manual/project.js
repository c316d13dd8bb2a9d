// A reader's project outside the checkout, with the package installed as `npm link` would do it.
import { exec } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { preview } from 'vite';
import { root } from '../../tools/setup/shell.mjs';

export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'spindrift-reader-')));
  #servers = [];

  constructor() {
    const { name, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    this.write('package.json', '{ "private": true }');
    this.link(root, `node_modules/${name}`);
    this.link(join(root, bin[name]), `node_modules/.bin/${name}`);
  }

  #place(file) {
    const path = join(this.folder, file);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  write(file, text) {
    writeFileSync(this.#place(file), text);
  }

  link(target, file) {
    symlinkSync(target, this.#place(file));
  }

  /** Installs every package of another folder, and gives the folder of their programs. */
  borrowPackages(folder) {
    const modules = join(folder, 'node_modules');
    for (const name of readdirSync(modules)) {
      if (!name.startsWith('.')) this.link(join(modules, name), `node_modules/${name}`);
    }
    return join(modules, '.bin');
  }

  /** Runs lines of shell, and gives what they print. Offline, so that npx can only run what is installed. */
  async run(script) {
    const env = { ...process.env, npm_config_offline: 'true', NO_UPDATE_NOTIFIER: '1' };
    return (await promisify(exec)(`set -e\n${script}`, { cwd: this.folder, env })).stdout;
  }

  /** Does as the snippets say, in order, and gives what their commands print. */
  async follow(snippets) {
    let printed = '';
    for (const { language, file, code } of snippets) {
      if (file) this.write(file, code);
      else if (language === 'sh') printed += await this.run(code);
      else throw new Error(`This snippet is neither a named file nor a command:\n${code}`);
    }
    return printed;
  }

  /** Serves one of its folders under /waves/ on an origin of its own, with no CORS but that in `headers`. */
  async serve(outDir = '.', headers = {}) {
    const server = await preview({
      configFile: false,
      root: this.folder,
      base: '/waves/',
      appType: 'mpa',
      logLevel: 'error',
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0, cors: false, headers },
    });
    this.#servers.push(server);
    return server.resolvedUrls.local[0];
  }

  async remove() {
    await Promise.all(this.#servers.map((server) => server.close()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
