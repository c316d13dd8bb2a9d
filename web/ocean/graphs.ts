// The graph compiler. Nothing here needs a GPU.
import type { Graph, GraphParameter } from '../generated/scene.d.ts';
import { checkOptions } from './arguments.ts';
import { OceanError, type OceanErrorCode, rethrow } from './errors.ts';
import { toJson } from './scene-text.ts';
import { loadEngine } from './wasm.ts';

export type GraphRole = 'terrain' | 'waves' | 'kernel';
export type PortType = NonNullable<GraphParameter['type']>;

export interface CompiledGraph {
  wgsl: string;
  /** Ids of the nodes that reach an output. */
  used: string[];
}

/** The nodes of a graph or of one subgraph. A port's type is null where a fault hides it. */
export interface ScopeReport {
  nodes: Record<string, Record<'inputs' | 'outputs', Record<string, PortType | null>>>;
  used: string[];
}

export interface GraphProblem {
  code: OceanErrorCode;
  path: string;
  message: string;
  /** False for an unfinished node that reaches no output. */
  blocks: boolean;
  node?: string;
  /** The subgraph that holds the node. */
  subgraph?: string;
}

export interface GraphReport extends ScopeReport {
  role: GraphRole;
  subgraphs: Record<string, ScopeReport>;
  problems: GraphProblem[];
  /** Absent while a problem blocks. */
  wgsl?: string;
}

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
  const [wgsl, used] = await loadEngine()
    .then((engine) => JSON.parse(engine.compileGraph(text, role ?? '')))
    .catch(rethrow);
  return { wgsl, used };
}

/** What an editor shows of a graph. It refuses no graph: faults are in the report. */
export async function inspectGraph(graph: Graph | string, options: { role?: GraphRole } = {}): Promise<GraphReport> {
  checkOptions('inspectGraph', options, ['role']);
  const { role } = options;
  try {
    const text = graphText(graph);
    return JSON.parse((await loadEngine()).inspectGraph(text, role ?? ''));
  } catch (error) {
    if (!(error instanceof OceanError)) throw error;
    const problem = { code: error.code, path: error.path ?? '', message: error.message, blocks: true };
    return { role: role ?? 'terrain', nodes: {}, used: [], subgraphs: {}, problems: [problem] };
  }
}
