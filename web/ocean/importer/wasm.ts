// The importer's wasm.
import * as importer from '../../generated/spindrift_import.js';
import { compile, once, start } from '../wasm.ts';

const IMPORTER = new URL('../../generated/spindrift_import_bg.wasm', import.meta.url);

export const compileImporter = once(() => compile(IMPORTER));
/** On the page's own thread. */
export const loadImporter = once(() => start(importer, compileImporter()));
