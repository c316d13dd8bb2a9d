// Runs scripts in a headless Chromium, through the DevTools protocol on a pipe. That takes a few calls, and spares
// everyone who installs the element the megabytes of an automation library. The browser ends when the pipe closes.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { causeOf, Failure } from '../errors.mjs';
import { QUIET_FLAGS } from './flags.mjs';

const START_MS = 120_000;
const CLOSE_MS = 5000;
const LOG_TAIL = 1500;
const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM']);

/**
 * @param {string[]} flags
 * @param {string} profile
 */
const commandLine = (flags, profile) => [
  '--headless=new',
  '--remote-debugging-pipe',
  `--user-data-dir=${profile}`,
  // Else a new profile asks for the user's keychain.
  '--password-store=basic',
  '--use-mock-keychain',
  // A container's is too small for a large picture.
  '--disable-dev-shm-usage',
  // Chromium refuses to start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ...QUIET_FLAGS,
  ...flags,
  'about:blank',
];

/**
 * Messages are JSON, each ended by a zero byte. An answer is emitted under its call's id, and an event under its name.
 * @param {import('node:child_process').ChildProcess} browser
 */
function connect(browser) {
  const input = /** @type {import('node:stream').Writable} */ (browser.stdio[3]);
  const output = /** @type {import('node:stream').Readable} */ (browser.stdio[4]);
  const messages = new EventEmitter();
  let [unfinished, calls] = ['', 0];
  for (const pipe of [input, output]) pipe.on('error', () => {}); // The browser's end says more.
  output.setEncoding('utf8').on('data', (/** @type {string} */ chunk) => {
    const texts = chunk.split('\0');
    texts[0] = unfinished + texts[0];
    unfinished = texts.pop() ?? '';
    for (const message of texts.map((text) => JSON.parse(text)))
      messages.emit(`${message.id ?? message.method}`, message);
  });
  /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
  const call = async (method, params, sessionId) => {
    const id = ++calls;
    input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(messages, `${id}`);
    if (error) throw new Failure(`The browser refused ${method}: ${error.message}.`);
    return result;
  };
  return { call, messages };
}

/**
 * @param {ReturnType<typeof connect>} connection
 * @param {string} url
 */
async function openTab({ call, messages }, url) {
  const { targetId } = await call('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await call('Target.attachToTarget', { targetId, flatten: true });
  await call('Page.enable', {}, sessionId);
  const arrived = once(messages, 'Page.frameNavigated');
  const { errorText } = await call('Page.navigate', { url }, sessionId);
  if (errorText) throw new Failure(`The browser could not reach this program's server: ${errorText}.`);
  await arrived;
  return sessionId;
}

/**
 * Opens a page in a browser of its own, for as long as `use` takes.
 * @template T
 * @param {string} program
 * @param {string[]} flags
 * @param {string} url
 * @param {(evaluate: (expression: string, limitMs?: number) => Promise<any>) => Promise<T>} use
 */
export async function withPage(program, flags, url, use) {
  const profile = mkdtempSync(join(tmpdir(), 'spindrift-browser-'));
  const browser = spawn(program, commandLine(flags, profile), { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  const removeProfile = () => rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  /** @param {keyof typeof constants.signals} signal */
  const interrupt = (signal) => stop().finally(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, interrupt);

  let log = '';
  browser.stderr?.on('data', (chunk) => {
    log = (log + chunk.subarray(-LOG_TAIL)).slice(-LOG_TAIL);
  });
  const ended = once(browser, 'exit').then(
    ([code, signal]) => `${program} ended early, with ${signal ?? `code ${code}`}.\n${log.trim()}`.trim(),
    (error) => `Could not start ${program}: ${causeOf(error)}.`,
  );
  const connection = connect(browser);
  const { call, messages } = connection;
  const crashed = once(messages, 'Inspector.targetCrashed').then(() => 'The page crashed. Try a smaller --size.');
  /** @type {<R>(work: Promise<R>, ...endings: Promise<string>[]) => Promise<R>} */
  const unless = (work, ...endings) =>
    Promise.race([work, Promise.race(endings).then((why) => Promise.reject(new Failure(why)))]);

  async function stop() {
    call('Browser.close').catch(() => {});
    await Promise.race([ended, delay(CLOSE_MS, undefined, { ref: false })]);
    browser.kill('SIGKILL');
    await ended;
    for (const pipe of browser.stdio) pipe?.destroy();
    removeProfile();
  }

  try {
    const silent = delay(START_MS, `${program} does not answer as Chrome, Edge or Chromium would.`, { ref: false });
    const tab = await unless(openTab(connection, url), ended, silent);
    return await use(async (expression, limitMs) => {
      const running = call('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }, tab);
      const late = limitMs ? [delay(limitMs, 'The GPU does not answer.', { ref: false })] : [];
      const { result, exceptionDetails } = await unless(running, ended, crashed, ...late);
      if (exceptionDetails) throw new Failure(`The page failed: ${result.description ?? exceptionDetails.text}`);
      return result.value;
    });
  } finally {
    await stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
