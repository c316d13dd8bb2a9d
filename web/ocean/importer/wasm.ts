// The importer's wasm, and that of its heavy decoders.
import * as importer from '../../generated/spindrift_import.js';
import { compile, once, start } from '../wasm.ts';

const IMPORTER = new URL('../../generated/spindrift_import_bg.wasm', import.meta.url);

export const compileImporter = once(() => compile(IMPORTER));
/** On the page's own thread. */
export const loadImporter = once(() => start(importer, compileImporter()));

/** Each address is written out, so that a bundler finds its file. */
export const compileCodec = {
  mesh: once(() => compile(new URL('../../generated/spindrift_mesh_bg.wasm', import.meta.url))),
  netcdf: once(() => compile(new URL('../../generated/spindrift_netcdf_bg.wasm', import.meta.url))),
  raster: once(() => compile(new URL('../../generated/spindrift_raster_bg.wasm', import.meta.url))),
};
