/** Undefined for what is no address. The browser's own `URL.parse` is newer than WebGPU. */
export function parseUrl(address: string | URL, base?: string | URL): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}
