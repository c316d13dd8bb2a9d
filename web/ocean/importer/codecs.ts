// The heavy decoders, which are modules of their own, as the importer's wasm calls them.
import * as mesh from '../../generated/spindrift_mesh.js';
import * as netcdf from '../../generated/spindrift_netcdf.js';
import * as raster from '../../generated/spindrift_raster.js';

const BINDINGS = { mesh, netcdf, raster };

export type CodecName = keyof typeof BINDINGS;

const added = new Set<CodecName>();
let missing: CodecName | undefined;

export const codecs = {
  async add(name: CodecName, module: WebAssembly.Module): Promise<void> {
    await BINDINGS[name].default({ module_or_path: module });
    added.add(name);
  },

  decode(name: CodecName, request: string, bytes: Uint8Array): Uint8Array {
    if (added.has(name)) return BINDINGS[name].decode(name, request, bytes);
    missing = name;
    throw new Error(`The ${name} decoder has not been fetched.`);
  },

  /** Whatever the importer made of a file without its decoder is wrong, be it a result or a refusal. */
  unlessMissing<T>(job: () => T): T {
    missing = undefined;
    try {
      const result = job();
      if (!missing) return result;
    } catch (thrown) {
      if (!missing) throw thrown;
    }
    throw { missing };
  },
};
