// The package's entry point. Importing it registers <spindrift-ocean> where there is a page, and is harmless elsewhere.
import { defineElement } from './element/element.ts';

export type { SpindriftOceanElement } from './element/element.ts';
export type { Graph, Scene } from './generated/scene.d.ts';
export { checkScene } from './ocean/check.ts';
export type { Checkpoint } from './ocean/checkpoint.ts';
export { createOcean } from './ocean/create.ts';
export { OceanError, type OceanErrorCode } from './ocean/errors.ts';
export { type CompiledGraph, compileGraph, type GraphReport, type GraphRole, inspectGraph } from './ocean/graphs.ts';
export { decodeScene, encodeScene } from './ocean/links.ts';
export type { Ocean } from './ocean/ocean.ts';
export { presetNames } from './ocean/presets.ts';
export type * from './ocean/types.ts';

defineElement();
