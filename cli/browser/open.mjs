import { spawn } from 'node:child_process';

/** @type {Record<string, string>} */
const OPENERS = { darwin: 'open', win32: 'explorer.exe' };

/** @param {string} url */
export function openInBrowser(url) {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('Could not open a browser. Open that address yourself.'))
    .unref();
}
