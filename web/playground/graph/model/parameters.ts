// Edits to the parameters of a graph, or of a subgraph, whose inputs they are. What refers to one follows it.
import { removeNodes, renameOutlet, withInput } from './edits.ts';
import {
  changeEveryLevel,
  changeLevel,
  checkNewName,
  freeName,
  type Graph,
  type GraphNode,
  type LevelName,
  type Literal,
  levelOf,
  own,
  type Parameter,
} from './graph.ts';
import { isCallOf } from './subgraphs.ts';

export const PARAMETER_TYPES = ['f32', 'i32', 'bool', 'vec2', 'vec3', 'vec4', 'f32[]', 'vec2[]', 'vec3[]', 'vec4[]'];

export const parametersOf = (graph: Graph, level: LevelName): Parameter[] => levelOf(graph, level).parameters ?? [];

const namesOf = (graph: Graph, level: LevelName): string[] => parametersOf(graph, level).map(({ name }) => name);

export function zeroOf(type: string): Literal {
  if (type.endsWith('[]')) return [];
  if (type.startsWith('vec')) return new Array(Number(type[3])).fill(0);
  return type === 'bool' ? false : 0;
}

/** The new parameter comes last. */
export function addParameter(graph: Graph, level: LevelName): Graph {
  const parameter = { name: freeName('amount', namesOf(graph, level)), type: 'f32', value: 1 };
  return changeLevel(graph, level, { parameters: [...parametersOf(graph, level), parameter] });
}

export function changeParameter(graph: Graph, level: LevelName, name: string, fields: Partial<Parameter>): Graph {
  const parameters = parametersOf(graph, level).map((old) => (old.name === name ? { ...old, ...fields } : old));
  return changeLevel(graph, level, { parameters });
}

/** A number survives as far as the new type can hold it. */
export function retypeParameter(graph: Graph, level: LevelName, name: string, type: string): Graph {
  const old = parametersOf(graph, level).find((parameter) => parameter.name === name)?.value;
  const numbers = [old ?? 0].flat().map(Number);
  const [first = 0] = numbers;
  const zero = zeroOf(type);
  const scalar = type === 'bool' ? first !== 0 : type === 'i32' ? Math.round(first) : first;
  const value = Array.isArray(zero) ? zero.map((_, index) => numbers[index] ?? first) : scalar;
  return changeParameter(graph, level, name, { type, value });
}

/** Points whatever uses the parameter `from` at `to`, or for undefined takes those uses away. */
function redirect(graph: Graph, level: LevelName, from: string, to: string | undefined): Graph {
  const [first] = namesOf(graph, level);
  const gives = (node: GraphNode) => node.type === 'parameter' && node.parameter === from;

  function inside(nodes: GraphNode[]): GraphNode[] {
    const wired = renameOutlet(nodes, ({ type }) => type === 'input', { from, to, first });
    if (to !== undefined) return wired.map((node) => (gives(node) ? { ...node, parameter: to } : node));
    return removeNodes(
      wired,
      nodes.filter(gives).map(({ id }) => id),
    );
  }

  function outside(node: GraphNode): GraphNode {
    if (!isCallOf(node, level)) return node;
    const without = withInput(node, from, undefined);
    return to === undefined ? without : withInput(without, to, own(node.inputs, from));
  }

  return changeEveryLevel(graph, (nodes, name) => (name === level ? inside(nodes) : nodes.map(outside)));
}

export function renameParameter(graph: Graph, level: LevelName, from: string, to: string): Graph {
  checkNewName(to, namesOf(graph, level));
  return changeParameter(redirect(graph, level, from, to), level, from, { name: to });
}

export function removeParameter(graph: Graph, level: LevelName, name: string): Graph {
  const parameters = parametersOf(graph, level).filter((parameter) => parameter.name !== name);
  return changeLevel(redirect(graph, level, name, undefined), level, { parameters });
}
