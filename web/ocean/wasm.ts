// The engine's wasm, which is fetched on first use and then serves the whole page.
import init, {
  compactScene,
  compileGraph,
  Device,
  Draft,
  decodeScene,
  disperse,
  frameLink,
  inspectGraph,
  Viewer,
} from '../generated/spindrift.js';
import { download } from './download.ts';
import { describeError, OceanError } from './errors.ts';

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

/** The address of each module that has been asked for. */
export const modulesInUse = new Set<string>();

export async function compile(url: URL): Promise<WebAssembly.Module> {
  modulesInUse.add(url.href);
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

export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined; // The network may be back by the next call.
      throw error;
    });
    return loading;
  };
}

export async function start<T extends Bindings>(bindings: T, compiled: Promise<WebAssembly.Module>): Promise<T> {
  await bindings.default({ module_or_path: await compiled });
  return bindings;
}

export const ENGINE = new URL('../generated/spindrift_bg.wasm', import.meta.url);

// Not the whole namespace, for which the bundler would give the published module a second file.
const engine = {
  default: init,
  compactScene,
  compileGraph,
  Device,
  Draft,
  decodeScene,
  disperse,
  frameLink,
  inspectGraph,
  isWhole: true,
  Viewer,
};

/** What it takes to show a scene and link to it, which the engine for open sea has too. */
export type Engine = Pick<
  typeof engine,
  'compactScene' | 'decodeScene' | 'Device' | 'Draft' | 'frameLink' | 'isWhole' | 'Viewer'
>;
export type EngineLoader = () => Promise<Engine>;

export const loadEngine = once(() => start(engine, compile(ENGINE)));

/** The engine for open sea refuses all else in this way. */
export const needsWholeEngine = (refusal: unknown): boolean =>
  (refusal as { code?: string } | undefined)?.code === 'not-open-sea';
