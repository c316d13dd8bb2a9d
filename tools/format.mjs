// npm run format
import { ensurePackages, runPackage } from './setup/packages.mjs';
import { ensureRust, ensureRustLinters } from './setup/rust.mjs';
import { run } from './setup/shell.mjs';

ensurePackages();
ensureRust();
ensureRustLinters();
run('cargo', ['fmt', '--all']);
runPackage('@biomejs/biome', 'biome', ['check', '--write']);
