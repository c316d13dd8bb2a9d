// What a node shows: its type's entry in the catalogue, with the ports that depend on the graph filled in.
import { GRAPH_PARAMETER_DEFAULTS } from '../../generated/defaults.ts';
import nodeTypes from '../../generated/nodes.json';
import type { GraphRole } from '../../index.ts';
import type { NodeType } from '../../ocean/graphs.ts';
import { toLabel } from '../words.ts';
import { type Graph, type GraphNode, type LevelName, type Literal, nodesOf } from './model/graph.ts';
import { parametersOf, zeroOf } from './model/parameters.ts';
import { outputsOf } from './model/subgraphs.ts';

export interface Port {
  name: string;
  type: string;
  help?: string;
  default?: Literal;
  /** For an input that must be given: the value that a new node has. */
  start?: number;
}

export type Option = NodeType['options'][number];

export interface Face {
  title: string;
  help: string;
  inputs: Port[];
  outputs: Port[];
  options: Option[];
  /** The user names its inputs, and a spare one takes the next wire. */
  isOpenEnded?: boolean;
}

export const CATALOGUE = nodeTypes as NodeType[];

const ROW_PX = 24;
const FRAME_PX = 38;
const SURFACE_INPUTS: Record<string, Port[]> = {
  terrain: [{ name: 'height', type: 'f32', start: 0 }],
  waves: [
    { name: 'displacement', type: 'vec3' },
    { name: 'height', type: 'f32', start: 0 },
  ],
};

export const titleOf = (type: string): string => toLabel(type).replace(/fbm/i, 'fBm');

const untyped = (name: string): Port => ({ name, type: 'any' });

const parameterPorts = (graph: Graph, level: LevelName): Port[] =>
  parametersOf(graph, level).map(({ name = '', type = GRAPH_PARAMETER_DEFAULTS.type, value }) => ({
    name,
    type,
    default: value ?? zeroOf(type),
  }));

function varyingPart(node: GraphNode, graph: Graph, level: LevelName, role: GraphRole): Partial<Face> {
  const { parameter = '', subgraph = '' } = node;
  const parameters = parameterPorts(graph, level);
  switch (node.type) {
    case 'input':
      return { outputs: parameters };
    case 'parameter': {
      const given = parameters.find(({ name }) => name === parameter);
      const choices = parameters.map(({ name }) => name);
      return { outputs: [{ type: 'any', ...given, name: 'value' }], options: [{ name: 'parameter', choices }] };
    }
    case 'subgraph':
      return {
        title: subgraph,
        inputs: parameterPorts(graph, subgraph),
        outputs: outputsOf(graph, subgraph).map(untyped),
      };
    case 'output':
      return level === undefined && role !== 'kernel' ? { inputs: SURFACE_INPUTS[role] } : { isOpenEnded: true };
    default:
      return {};
  }
}

export function faceOf(node: GraphNode, graph: Graph, level: LevelName, role: GraphRole): Face {
  const unknown = { help: '', inputs: [], outputs: [untyped('value')], options: [] };
  const { help, inputs, outputs, options } = CATALOGUE.find(({ type }) => type === node.type) ?? unknown;
  const face: Face = {
    title: titleOf(node.type ?? ''),
    help,
    inputs,
    outputs,
    options,
    ...varyingPart(node, graph, level, role),
  };
  // Inputs that the type lacks show too, so that they can be cut.
  const extra = Object.keys(node.inputs ?? {}).filter((name) => face.inputs.every((port) => port.name !== name));
  return { ...face, help: help.replaceAll('`', ''), inputs: [...face.inputs, ...extra.map(untyped)] };
}

/** What the user calls a node, if anything. An id counts unless it only repeats the type, as a new node's does. */
export function captionOf({ id = '', type = '', name, parameter }: GraphNode): string | undefined {
  if (name || type === 'subgraph') return name;
  if (type === 'parameter') return parameter;
  return id.replace(/\d+$/, '') === type.replace(/\d+$/, '') ? undefined : id;
}

/** An output that needs no label sits on the title's line. */
export const hasTitleOutput = ({ outputs }: Face, { type }: GraphNode): boolean =>
  outputs[0]?.name === 'value' && !['input', 'parameter', 'subgraph'].includes(type);

/** As `card.css` lays it out. */
export function heightOf(node: GraphNode, face: Face): number {
  const buttons = ['input', 'subgraph'].includes(node.type) || face.isOpenEnded ? 1 : 0;
  const outputs = face.outputs.length - Number(hasTitleOutput(face, node));
  return FRAME_PX + ROW_PX * (face.inputs.length + outputs + face.options.length + buttons);
}

/** The graph's first node of a type, at one level. */
export const firstOfType = (graph: Graph, level: LevelName, type: string): GraphNode | undefined =>
  nodesOf(graph, level).find((node) => node.type === type);
