// The two wasm modules. Each is fetched on first use and then serves the whole page.
import * as engine from '../generated/spindrift.js';
import * as importer from '../generated/spindrift_import.js';
import { download } from './download.ts';
import { describeError, OceanError } from './errors.ts';

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  const response = await download(url);
  // Streaming insists on the right content type, which many static hosts get wrong.
  const compiled =
    response.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then(WebAssembly.compile);
  return compiled.catch((error) => {
    throw new OceanError('load-failed', `Could not run ${url} as WebAssembly: ${describeError(error)}`);
  });
}

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined; // The network may be back by the next call.
      throw error;
    });
    return loading;
  };
}

async function start<T extends Bindings>(bindings: T, compiled: Promise<WebAssembly.Module>): Promise<T> {
  await bindings.default({ module_or_path: await compiled });
  return bindings;
}

const ENGINE = new URL('../generated/spindrift_bg.wasm', import.meta.url);
const IMPORTER = new URL('../generated/spindrift_import_bg.wasm', import.meta.url);

export const loadEngine = once(() => start(engine, compile(ENGINE)));
export const compileImporter = once(() => compile(IMPORTER));
/** On the page's own thread. */
export const loadImporter = once(() => start(importer, compileImporter()));
