import { describeError, OceanError } from './errors.ts';

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
}

/** Fetches a file, or fails with a message that names its URL. */
export async function download(url: string | URL, options?: RequestInit): Promise<Response> {
  const refuse = (cause: string): never => {
    throw new OceanError('load-failed', `Could not load ${url}: ${cause}`);
  };
  const response = await request(url, options).catch((error) => refuse(describeError(error)));
  return response.ok ? response : refuse(`HTTP ${response.status}`);
}

/** Node.js cannot fetch its own files, and a server should be able to make and read links. */
async function request(url: string | URL, options?: RequestInit): Promise<Response> {
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  if (!process?.getBuiltinModule || !String(url).startsWith('file:')) return fetch(url, options);
  return new Response(await process.getBuiltinModule('node:fs/promises').readFile(new URL(url)));
}
