import { describeError, OceanError } from './errors.ts';

/** How long a host may send nothing. A large file on a slow line takes as long as it needs. */
const MAX_SILENCE_S = 30;
export const MAX_FILE_BYTES = 256 * 2 ** 20;

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
}

export interface Downloaded {
  blob: Blob;
  /** Where it came from in the end, after any redirects. */
  url: string;
}

export const tooLarge = (name: string): OceanError =>
  new OceanError('limit', `${name} is larger than the limit of 256 MB.`);

/** No response came, the response was an error or a redirect that was not followed, or the host fell silent. */
type Fault = 'network' | 'status' | 'redirect' | 'silence';

const failure = (url: string | URL, cause: Fault, detail: string) =>
  Object.assign(new OceanError('load-failed', `Could not load ${url}: ${detail}`), { cause });

export const hasFault = (error: unknown, ...faults: Fault[]): boolean =>
  error instanceof OceanError && faults.includes(error.cause as Fault);

/** Starts to fetch a file, or fails with a message that names its URL. */
export async function download(url: string | URL, options?: RequestInit): Promise<Response> {
  const response = await request(url, options).catch((error) => {
    throw failure(url, 'network', describeError(error));
  });
  if (response.ok) return response;
  throw failure(url, response.type === 'opaqueredirect' ? 'redirect' : 'status', `HTTP ${response.status}`);
}

/** Fetches all of a file. It gives up on a silent host, at the size limit, and with the reason of `options.signal`. */
export async function downloadWhole(url: string | URL, options: RequestInit = {}): Promise<Downloaded> {
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUp = () => stop.abort(failure(url, 'silence', `the host sent nothing for ${MAX_SILENCE_S} s.`));
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, 1000 * MAX_SILENCE_S);
  };
  try {
    watch();
    const response = await download(url, { ...options, signal });
    const reader = response.body?.getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const declared = Number(response.headers.get('content-length'));
    for (let received = 0; reader; ) {
      if (Math.max(declared, received) > MAX_FILE_BYTES) {
        await reader.cancel();
        throw tooLarge(String(url));
      }
      watch();
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      received += value.length;
    }
    return { blob: new Blob(chunks), url: response.url || String(url) };
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof OceanError ? error : failure(url, 'network', describeError(error));
  } finally {
    clearTimeout(timer);
  }
}

/** Files that came with the script, by their addresses. */
export const carriedFiles = new Map<string, () => Response>();

/** Node.js cannot fetch its own files, and a server should be able to make and read links. */
async function request(url: string | URL, options?: RequestInit): Promise<Response> {
  const carried = carriedFiles.get(String(url));
  if (carried) return carried();
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  if (!process?.getBuiltinModule || !String(url).startsWith('file:')) return fetch(url, options);
  return new Response(await process.getBuiltinModule('node:fs/promises').readFile(new URL(url)));
}
