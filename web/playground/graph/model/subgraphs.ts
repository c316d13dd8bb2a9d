// Making subgraphs, and keeping the nodes that use them in step.
import { removeNodes, renameOutlet, rewired, withInput } from './edits.ts';
import {
  changeEveryLevel,
  changeLevel,
  changeNodes,
  checkNewName,
  cornerOf,
  EditError,
  freeName,
  type Graph,
  type GraphNode,
  type LevelName,
  nodesOf,
  type Parameter,
  type Point,
  subgraphNames,
  type Wire,
  wiresOf,
  withField,
  withKeyRenamed,
} from './graph.ts';
import { withoutLoop } from './loops.ts';

/** They mean something else inside a subgraph, so they stay outside it. */
const BOUND_TO_LEVEL = ['input', 'parameter', 'output', 'arrayAssign'];
const COLUMN = 240;

export const isCallOf = (node: GraphNode, name: LevelName): boolean =>
  name !== undefined && node.type === 'subgraph' && node.subgraph === name;

export const outputsOf = (graph: Graph, name: LevelName): string[] =>
  nodesOf(graph, name).flatMap(({ type, inputs }) => (type === 'output' ? Object.keys(inputs ?? {}) : []));

/** The subgraphs that these nodes use, and those that they use in turn. */
export function subgraphsUsedBy(graph: Graph, nodes: readonly GraphNode[]): Set<string> {
  const calls = (list: readonly GraphNode[]) =>
    list.flatMap((node) => (node.type === 'subgraph' && node.subgraph) || []);
  const used = new Set(calls(nodes));
  for (const name of used) for (const inner of calls(nodesOf(graph, name))) used.add(inner);
  return used;
}

/** Removes nodes, and with them any subgraph that only they used. */
export function deleteNodes(graph: Graph, level: LevelName, ids: readonly string[]): Graph {
  const gone = nodesOf(graph, level).filter(({ id }) => ids.includes(id));
  const rest = changeNodes(graph, level, (nodes) => removeNodes(nodes, ids));
  const doubtful = subgraphsUsedBy(graph, gone);
  const certain = [undefined, ...subgraphNames(rest).filter((name) => !doubtful.has(name))];
  const needed = subgraphsUsedBy(
    rest,
    certain.flatMap((name) => nodesOf(rest, name)),
  );
  const kept = Object.entries(rest.subgraphs ?? {}).filter(([name]) => !doubtful.has(name) || needed.has(name));
  return withField(rest, 'subgraphs', kept.length > 0 ? Object.fromEntries(kept) : undefined);
}

export function renameSubgraph(graph: Graph, from: string, to: string): Graph {
  checkNewName(to, subgraphNames(graph));
  const renamed = { ...graph, subgraphs: withKeyRenamed(graph.subgraphs ?? {}, from, to) };
  return changeEveryLevel(renamed, (nodes) =>
    nodes.map((node) => (isCallOf(node, from) ? { ...node, subgraph: to } : node)),
  );
}

/** Renames an input of an output node, which is an output of its subgraph or an array of its kernel. */
export function renameOutput(graph: Graph, level: LevelName, from: string, to: string): Graph {
  const outputs = outputsOf(graph, level);
  checkNewName(to, outputs);
  const rename = (node: GraphNode) =>
    node.type === 'output' && node.inputs ? { ...node, inputs: withKeyRenamed(node.inputs, from, to) } : node;
  return changeEveryLevel(graph, (nodes, name) =>
    name === level
      ? nodes.map(rename)
      : renameOutlet(nodes, (node) => isCallOf(node, level), { from, to, first: outputs[0] }),
  );
}

/** The wires that cross a subgraph's border one way. Each source gets one named port, however many nodes it feeds. */
class Crossings {
  readonly ports: [name: string, wire: Wire][] = [];

  nameOf(wire: Wire, wanted: string): string {
    const known = this.ports.find(([, { from, port }]) => from === wire.from && port === wire.port);
    const name =
      known?.[0] ??
      freeName(
        wanted,
        this.ports.map(([taken]) => taken),
      );
    if (!known) this.ports.push([name, wire]);
    return name;
  }
}

/** Moves nodes into a new subgraph, and puts a node that uses it last in their level. */
export function collapse(
  graph: Graph,
  level: LevelName,
  ids: readonly string[],
  typeOf: (wire: Wire) => string,
): Graph {
  const all = nodesOf(graph, level);
  const chosen = all.filter(({ id, type }) => ids.includes(id) && !BOUND_TO_LEVEL.includes(type));
  if (chosen.length === 0) throw new EditError('Select the nodes to collapse. Parameters and outputs stay outside.');
  const inner = new Map(chosen.map((node) => [node.id, node]));
  const name = freeName('group', subgraphNames(graph));
  const callId = freeName(
    name,
    all.map(({ id }) => id),
  );
  const [inputId, outputId] = ['input', 'output'].map((id) => freeName(id, [...inner.keys()])) as [string, string];
  const [inward, outward] = [new Crossings(), new Crossings()];
  const outlet = (wire: Wire) => outward.nameOf(wire, wire.port ?? inner.get(wire.from)?.name ?? 'value');

  const moved = chosen.map((node) =>
    wiresOf(node)
      .filter(([, { from }]) => !inner.has(from))
      .reduce(
        (result, [input, wire]) => withInput(result, input, { from: inputId, port: inward.nameOf(wire, input) }),
        node,
      ),
  );
  const left = all
    .filter(({ id }) => !inner.has(id))
    .map((node) => rewired(node, (wire) => (inner.has(wire.from) ? { from: callId, port: outlet(wire) } : wire)));
  if (outward.ports.length === 0) {
    const feeding = new Set(chosen.flatMap(wiresOf).map(([, { from }]) => from));
    for (const id of inner.keys()) if (!feeding.has(id)) outlet({ from: id });
  }

  const [x, y] = cornerOf(chosen);
  const right: Point = [Math.max(...chosen.map(({ at }) => at?.[0] ?? 0)) + COLUMN, y];
  const parameters = inward.ports.map(([port, wire]): Parameter => ({ name: port, type: typeOf(wire) }));
  const nodes: GraphNode[] = [
    { id: inputId, type: 'input', at: [x - COLUMN, y] },
    ...moved,
    { id: outputId, type: 'output', inputs: Object.fromEntries(outward.ports), at: right },
  ];
  const inputs = Object.fromEntries(inward.ports);
  const call: GraphNode = { id: callId, type: 'subgraph', subgraph: name, inputs, at: [x, y] };
  return changeLevel(changeLevel(graph, name, { parameters, nodes }), level, { nodes: withoutLoop([...left, call]) });
}
