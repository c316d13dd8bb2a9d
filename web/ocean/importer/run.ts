// Runs the importer in a worker of its own for each job, so that the page stays alive. Ending the worker cancels the
// job, and gives back the memory, which wasm never would.

import { download } from '../download.ts';
import { describeError, OceanError } from '../errors.ts';
import type { Progress } from '../types.ts';
import { once } from '../wasm.ts';
import type { Watcher } from '../watcher.ts';
import type { CodecName } from './codecs.ts';
import { type Method, perform, type Reply, type Request, Session } from './session.ts';
import workerAddress from './spindrift-import.ts?worker&url';
import { compileCodec, compileImporter, loadImporter } from './wasm.ts';

export type Call = <M extends Method>(method: M, ...values: Parameters<Session[M]>) => Promise<ReturnType<Session[M]>>;

interface Thread {
  call(method: Method, values: unknown[]): Promise<unknown>;
  end(): void;
}

/** False once one has failed to start: the script is missing, or the page's policy forbids it. */
let hasWorkers = typeof Worker === 'function';

export const WORKER = new URL(workerAddress, import.meta.url);

/** A worker's script must be of the page's own origin, so one from elsewhere, such as a CDN, is copied into a blob. */
const workerScript = once(async () => {
  if (WORKER.origin !== 'null' && WORKER.origin === origin) return WORKER;
  return URL.createObjectURL(new Blob([await (await download(WORKER)).blob()], { type: 'text/javascript' }));
});

/** `name` is the file's, for the reports. */
export async function withImporter<T>(name: string, watcher: Watcher, job: (call: Call) => Promise<T>): Promise<T> {
  const { signal } = watcher;
  signal.throwIfAborted();
  const life = new AbortController();
  const aborted = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { signal: life.signal });
  });
  let progress: Progress = { task: 'import', id: name, done: 0 };
  const report = (done: number) => {
    progress = { ...progress, done };
    if (!life.signal.aborted) watcher.report(progress);
  };
  const run = async () => {
    const thread = await startThread(report);
    if (life.signal.aborted) thread.end();
    else life.signal.addEventListener('abort', thread.end);
    const call = async (method: Method, ...values: unknown[]): Promise<unknown> => {
      signal.throwIfAborted();
      return thread.call(method, values).catch(async (thrown) => {
        const missing: CodecName | undefined = thrown?.missing;
        if (!missing) throw thrown;
        await call('addCodec', missing, await compileCodec[missing]());
        return call(method, ...values);
      });
    };
    return job(call as Call);
  };
  report(0);
  try {
    const result = await Promise.race([aborted, run()]);
    report(1);
    return result;
  } catch (error) {
    watcher.report({ ...progress, cancelled: true });
    // The importer's refusals are plain objects. An Error is a crash, such as memory running out.
    if (!(error instanceof Error) || error instanceof OceanError) throw error;
    throw new OceanError('unsupported-file', `${name} could not be read: ${describeError(error)}`);
  } finally {
    life.abort();
  }
}

async function startThread(report: (done: number) => void): Promise<Thread> {
  const module = await compileImporter();
  const worker = hasWorkers ? await startWorker(module, report).catch(() => undefined) : undefined;
  if (worker) return worker;
  hasWorkers = false;
  await loadImporter();
  // A listener could call the importer, which is busy.
  const session = new Session(() => {});
  return { call: async (method, values) => perform(session, method, values), end: () => session.free() };
}

async function startWorker(module: WebAssembly.Module, report: (done: number) => void): Promise<Thread> {
  const worker = new Worker(await workerScript(), { type: 'module' });
  const ask = (request: Request, transfer: Transferable[] = []) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('done' in data) report(data.done);
        else if ('thrown' in data) reject(data.thrown);
        else resolve(data.result);
      };
      worker.onerror = worker.onmessageerror = () =>
        reject(new OceanError('load-failed', 'The importer stopped. The file may need more memory than is free.'));
      worker.postMessage(request, transfer);
    });
  await ask({ module }).catch((error) => {
    worker.terminate();
    throw error;
  });
  const buffersIn = (values: unknown[]) => values.flatMap((value) => (value instanceof Uint8Array ? value.buffer : []));
  return { call: (method, values) => ask({ method, values }, buffersIn(values)), end: () => worker.terminate() };
}
