// Where Chromium, Chrome and Edge are installed.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Failure } from '../errors.mjs';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/**
 * @param {(string | undefined)[]} folders
 * @param {string[]} names In order of preference.
 */
const findIn = (folders, names) =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : []))).find(existsSync);

/** @param {string[]} names */
const findOnPath = (names) => findIn((process.env.PATH ?? '').split(delimiter), names);

export function findBrowser() {
  const { env } = process;
  const macPrograms = MAC_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`);
  return (
    findOnPath(PROGRAMS) ??
    findIn(['/Applications', join(homedir(), 'Applications')], macPrograms) ??
    findIn([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS)
  );
}

/** @param {string} [given] A path, or the name of a program on PATH. */
export function chooseBrowser(given) {
  const named = given || process.env.CHROME_PATH || process.env.CHROMIUM;
  const path = named ? (findOnPath([named]) ?? named) : findBrowser();
  if (path && existsSync(path)) return path;
  const finding = named ? `There is no browser at ${named}.` : 'Found no Chrome, Edge or Chromium.';
  throw new Failure(`${finding} Install one, or give the path of its program with --browser or $CHROME_PATH.`);
}
