// What is copied is itself a graph: the nodes, with the parameters and subgraphs that they need.
import { rewired } from './edits.ts';
import {
  changeLevel,
  cornerOf,
  freeName,
  type Graph,
  type GraphNode,
  type LevelName,
  levelOf,
  nodesOf,
  type Point,
  subgraphNames,
  type Wire,
} from './graph.ts';
import { withoutLoop, withoutSubgraphLoop } from './loops.ts';
import { parametersOf } from './parameters.ts';
import { renameSubgraph, subgraphsUsedBy } from './subgraphs.ts';

export function copy(graph: Graph, level: LevelName, ids: readonly string[]): Graph {
  const nodes = nodesOf(graph, level).filter(({ id }) => ids.includes(id));
  const parameters = parametersOf(graph, level).filter(({ name }) =>
    nodes.some(({ type, parameter }) => type === 'input' || parameter === name),
  );
  const used = subgraphsUsedBy(graph, nodes);
  const subgraphs = Object.entries(graph.subgraphs ?? {}).filter(([name]) => used.has(name));
  return {
    ...(parameters.length > 0 && { parameters }),
    nodes,
    ...(subgraphs.length > 0 && { subgraphs: Object.fromEntries(subgraphs) }),
  };
}

/** The piece, under other names for its subgraphs if the graph uses any of them for something else. */
function withoutClashes(piece: Graph, graph: Graph): Graph {
  const taken = subgraphNames(graph);
  const shared = subgraphNames(piece).filter((name) => taken.includes(name));
  const meaning = (from: Graph, name: string) =>
    JSON.stringify(levelOf(from, name), (key, value) => (key === 'at' && Array.isArray(value) ? undefined : value));
  if (shared.every((name) => meaning(piece, name) === meaning(graph, name))) return piece;
  return shared.reduce(
    (result, name) => renameSubgraph(result, name, freeName(name, [...taken, ...subgraphNames(result)])),
    piece,
  );
}

/** The new nodes come last, with their top left corner `at`. A wire from outside the piece stays if its source is here. */
export function paste(graph: Graph, level: LevelName, copied: Graph, at: Point): Graph {
  for (const name of [undefined, ...subgraphNames(copied)]) withoutLoop(nodesOf(copied, name));
  const piece = withoutClashes(copied, graph);
  const [present, incoming] = [nodesOf(graph, level), nodesOf(piece, undefined)];
  const presentIds = present.map(({ id }) => id);
  const newIds: string[] = [];
  for (const { id, type } of incoming) newIds.push(freeName(id || type || 'node', [...presentIds, ...newIds]));

  function route(wire: Wire): Wire | undefined {
    const from = newIds[incoming.findIndex(({ id }) => id === wire.from)];
    if (from !== undefined) return { ...wire, from };
    return presentIds.includes(wire.from) ? wire : undefined;
  }
  const [left, top] = cornerOf(incoming);
  const added = incoming.map((node, index): GraphNode => {
    const [x, y] = node.at ?? [0, 0];
    return { ...rewired(node, route), id: newIds[index] as string, at: [at[0] + x - left, at[1] + y - top] };
  });

  const known = parametersOf(graph, level);
  const lacking = parametersOf(piece, undefined).filter(({ name }) => known.every((other) => other.name !== name));
  const merged = piece.subgraphs ? { ...graph, subgraphs: { ...piece.subgraphs, ...graph.subgraphs } } : graph;
  const parameters = lacking.length > 0 && { parameters: [...known, ...lacking] };
  return withoutSubgraphLoop(changeLevel(merged, level, { ...parameters, nodes: withoutLoop([...present, ...added]) }));
}
