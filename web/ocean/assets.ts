// Fetching a scene's assets. A scene may come from a stranger's link, so it gets no more than any visitor would.
import { download } from './download.ts';
import { describeError, OceanError } from './errors.ts';

export const MAX_FILE_BYTES = 256 * 2 ** 20;

export const tooLarge = (name: string): OceanError =>
  new OceanError('limit', `${name} is larger than the limit of 256 MB.`);

export const assetPointer = (name: string): string => `/assets/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`;

export function assetUrl(address: string, base: string | URL): URL {
  const url = URL.parse(address, base);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new OceanError('load-failed', 'An asset needs an http or https address, with no user name or password.');
}

/** The address of a file that the mesh at `from` names. */
export function urlBeside(path: string, from: URL): URL {
  // A full path is from the author's own machine, and only its last part means anything here.
  const parts = path.split(/[/\\]/).slice(/^[/\\]|:/.test(path) ? -1 : 0);
  return assetUrl(parts.map(encodeURIComponent).join('/'), from);
}

/** Sends neither cookies nor the page's address, and stops reading at the limit. */
export async function fetchAsset(url: URL, signal?: AbortSignal): Promise<Uint8Array> {
  const { body, headers } = await download(url, { credentials: 'omit', referrerPolicy: 'no-referrer', signal });
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const declared = Number(headers.get('content-length'));
  for (let received = 0; reader; ) {
    if (Math.max(declared, received) > MAX_FILE_BYTES) {
      await reader.cancel();
      throw tooLarge(url.href);
    }
    const { value } = await reader.read().catch((error) => {
      throw new OceanError('load-failed', `Could not load ${url}: ${describeError(error)}`);
    });
    if (!value) break;
    chunks.push(value);
    received += value.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
