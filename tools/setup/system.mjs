// What tests need from the operating system: a browser, and a Vulkan driver that runs without a GPU.
import { existsSync, readdirSync } from 'node:fs';
import { findBrowser } from '../../cli/browser/find.mjs';
import { attempt, fail, findProgram, probe } from './shell.mjs';

const VULKAN_DRIVERS = '/usr/share/vulkan/icd.d';

/**
 * Installs Debian packages where that needs no password.
 * @param {string[]} packages
 */
export function tryAptInstall(packages) {
  const isRoot = process.getuid?.() === 0;
  if (!findProgram('apt-get') || !(isRoot || probe('sudo', ['-n', 'true']) !== undefined)) return;
  console.log(`Installing ${packages.join(', ')}`);
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', ...packages]]) {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    if (isRoot) attempt('env', command);
    else attempt('sudo', ['-n', 'env', ...command]);
  }
}

/** The browser's path, which is also left in $CHROMIUM for child processes. */
export function ensureChromium() {
  const chosen = process.env.CHROMIUM;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM is set to ${chosen}, which does not exist.`);
  if (!findBrowser()) tryAptInstall(['chromium']);
  const command =
    { darwin: 'brew install --cask google-chrome', win32: 'winget install Google.Chrome' }[String(process.platform)] ??
    'sudo apt-get install chromium';
  const path = findBrowser() ?? fail(`Chromium or Chrome is needed. Set CHROMIUM to its path, or run:\n  ${command}`);
  process.env.CHROMIUM = path;
  return path;
}

/** Chromium with no window code, where there is one: it opens a page in a quarter of the time. */
export function ensureTestBrowser() {
  if (process.env.CHROMIUM) return ensureChromium();
  const find = () => findProgram('chromium-headless-shell') ?? findProgram('chrome-headless-shell');
  if (!find()) tryAptInstall(['chromium-headless-shell']);
  process.env.CHROMIUM = find() ?? ensureChromium();
  return process.env.CHROMIUM;
}

/** macOS and Windows always have Metal or Direct3D for the Rust tests; Linux may have no driver at all. */
export function ensureSoftwareVulkan() {
  const present = () => existsSync(VULKAN_DRIVERS) && readdirSync(VULKAN_DRIVERS).some((name) => /^lvp_/.test(name));
  if (process.platform !== 'linux' || present()) return;
  tryAptInstall(['mesa-vulkan-drivers', 'libvulkan1']);
  if (!present()) fail("The Rust tests need Mesa's lavapipe. Run:\n  sudo apt-get install mesa-vulkan-drivers");
}
