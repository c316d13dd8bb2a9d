// The graph compiler. Nothing here needs a GPU.

import type { Graph } from '../generated/scene.d.ts';
import type { CompiledGraph, GraphProblem, GraphReport, GraphRole, PortType } from '../generated/spindrift.js';
import { checkOptions } from './arguments.ts';
import { OceanError, rethrow } from './errors.ts';
import { toJson } from './scene-text.ts';
import { loadEngine } from './wasm.ts';

export type {
  CompiledGraph,
  GraphProblem,
  GraphReport,
  GraphRole,
  PortType,
  ScopeReport,
} from '../generated/spindrift.js';

/** An entry of `generated/nodes.json`. */
export interface NodeType {
  type: string;
  group: string;
  help: string;
  roles: GraphRole[];
  /** An input with no `default` is required; `start` is a number that an editor may give it. */
  inputs: {
    name: string;
    type: PortType | 'number' | 'vector' | 'array';
    help: string;
    default?: number;
    start?: number;
    slider?: [number, number];
  }[];
  outputs: { name: string; type: PortType | 'number' | 'any' }[];
  /** Fields of the node itself. */
  options: { name: string; default?: string; choices?: string[] }[];
}

export const graphText = (graph: Graph | string): string => (typeof graph === 'string' ? graph : toJson(graph, ''));

/** A whole WGSL module for the graph. Unless a role is given, it follows from the graph's outputs. */
export async function compileGraph(graph: Graph | string, options: { role?: GraphRole } = {}): Promise<CompiledGraph> {
  checkOptions('compileGraph', options, ['role']);
  const { role } = options;
  const text = graphText(graph);
  return loadEngine()
    .then((engine) => engine.compileGraph(text, role ?? ''))
    .catch(rethrow);
}

/** What an editor shows of a graph. It refuses no graph: faults are in the report. */
export async function inspectGraph(graph: Graph | string, options: { role?: GraphRole } = {}): Promise<GraphReport> {
  checkOptions('inspectGraph', options, ['role']);
  const { role } = options;
  try {
    const text = graphText(graph);
    return (await loadEngine()).inspectGraph(text, role ?? '');
  } catch (error) {
    if (!(error instanceof OceanError)) throw error;
    const problem = {
      code: error.code as GraphProblem['code'],
      path: error.path ?? '',
      message: error.message,
      blocks: true,
    };
    return { role: role ?? 'terrain', nodes: {}, used: [], subgraphs: {}, problems: [problem] };
  }
}
