import { EditError, type Graph, type GraphNode, nodesOf, subgraphNames, wiresOf } from './graph.ts';

/** The nodes of one loop, in the order that values would flow round it. */
function findLoop(nodes: readonly GraphNode[]): GraphNode[] | undefined {
  const sources = (node: GraphNode) => wiresOf(node).map(([, { from }]) => from);
  // Peel off whatever is fed only by nodes already gone. Each node left is then fed by another that is left.
  const left = new Map(nodes.map((node) => [node.id, node]));
  for (let before = -1; before !== left.size; ) {
    before = left.size;
    for (const node of left.values()) if (!sources(node).some((id) => left.has(id))) left.delete(node.id);
  }
  const trail: GraphNode[] = [];
  let [node] = left.values();
  while (node && !trail.includes(node)) {
    trail.push(node);
    node = left.get(sources(node).find((id) => left.has(id)) as string);
  }
  return node && trail.slice(trail.indexOf(node)).reverse();
}

export function withoutLoop(nodes: GraphNode[]): GraphNode[] {
  const names = findLoop(nodes)?.map(({ id, name }) => (name ? `${id} (${name})` : id));
  if (names) throw new EditError(`That would make a loop: ${[...names, names[0]].join(' → ')}.`);
  return nodes;
}

/** Refuses a subgraph that uses itself, however indirectly. */
export function withoutSubgraphLoop(graph: Graph): Graph {
  const asNode = (id: string): GraphNode => {
    const calls = nodesOf(graph, id).filter(({ type }) => type === 'subgraph');
    const inputs = Object.fromEntries(calls.map(({ subgraph = '' }, index) => [index, { from: subgraph }]));
    return { id, type: 'subgraph', inputs };
  };
  withoutLoop(subgraphNames(graph).map(asNode));
  return graph;
}
