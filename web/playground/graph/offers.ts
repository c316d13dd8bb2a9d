// The nodes that can be added at one level, and how a new one starts.
import type { Draft } from './draft.ts';
import { CATALOGUE, firstOfType, titleOf } from './faces.ts';
import { addNode, type NewNode } from './model/edits.ts';
import {
  changeNodes,
  freeName,
  type Graph,
  type LevelName,
  nodesOf,
  type Point,
  subgraphNames,
} from './model/graph.ts';
import { withoutSubgraphLoop } from './model/loops.ts';
import { addParameter, parametersOf } from './model/parameters.ts';

export interface Offer {
  title: string;
  group: string;
  help: string;
  node: NewNode;
}

export function offersFor({ graph, level, place }: Draft): Offer[] {
  const position = firstOfType(graph, level, 'position');
  const types = CATALOGUE.filter(({ type, roles }) => type !== 'subgraph' && roles.includes(place.role));
  const builtIn = types.map(({ type, group, help, inputs }) => {
    const given = inputs.flatMap(({ name, start }) => {
      const value = name === 'position' && position ? { from: position.id } : start;
      return value === undefined ? [] : [[name, value]];
    });
    const node = { type, ...(given.length > 0 && { inputs: Object.fromEntries(given) }) };
    return { title: titleOf(type), group, help: help.replaceAll('`', ''), node };
  });
  const parameters = parametersOf(graph, level).map(({ name }) => ({
    title: name,
    group: 'Parameter',
    help: 'A parameter that this graph already has.',
    node: { type: 'parameter', parameter: name },
  }));
  const subgraphs = subgraphNames(graph).map((name) => ({
    title: name,
    group: 'Subgraph',
    help: 'Another use of this subgraph. An edit inside it changes every use.',
    node: { type: 'subgraph', subgraph: name },
  }));
  return [...subgraphs, ...parameters, ...builtIn];
}

/** The new node comes last. One that needs a parameter or an array gets a new one. */
export function takeOffer(graph: Graph, level: LevelName, offer: Offer, at: Point): Graph {
  const node: NewNode = { ...offer.node, at };
  const needsParameter = node.type === 'parameter' && node.parameter === undefined;
  const host = needsParameter ? addParameter(graph, level) : graph;
  if (needsParameter) node.parameter = parametersOf(host, level).at(-1)?.name;
  if (node.type === 'arrayAssign')
    node.array = freeName(
      'results',
      nodesOf(graph, level).map(({ array }) => String(array)),
    );
  return withoutSubgraphLoop(changeNodes(host, level, (nodes) => addNode(nodes, node)));
}
