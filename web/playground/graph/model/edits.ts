// Edits to the nodes of one level of a graph. Each gives a new list, and shares the nodes that it leaves alone.
import { freeName, type GraphNode, type Input, type Point, type Wire, wiresOf, withField } from './graph.ts';
import { withoutLoop } from './loops.ts';

export type NewNode = Partial<GraphNode> & { type: string };

/** An input of a node. */
export interface Socket {
  node: string;
  input: string;
}

const changeNode = (nodes: GraphNode[], id: string, change: (node: GraphNode) => GraphNode): GraphNode[] =>
  nodes.map((node) => (node.id === id ? change(node) : node));

export function withInput(node: GraphNode, name: string, input: Input | undefined): GraphNode {
  const inputs = withField(node.inputs ?? {}, name, input);
  return withField(node, 'inputs', Object.keys(inputs).length > 0 ? inputs : undefined);
}

/** The node with each wire replaced by what `route` gives for it; undefined cuts it. */
export function rewired(node: GraphNode, route: (wire: Wire) => Wire | undefined): GraphNode {
  return wiresOf(node).reduce((result, [name, wire]) => {
    const routed = route(wire);
    return routed === wire ? result : withInput(result, name, routed);
  }, node);
}

/** The new node comes last. */
export function addNode(nodes: GraphNode[], node: NewNode): GraphNode[] {
  const ids = nodes.map(({ id }) => id);
  return [...nodes, { ...node, id: freeName(node.id ?? node.type, ids) }];
}

export function removeNodes(nodes: GraphNode[], ids: readonly string[]): GraphNode[] {
  const gone = new Set(ids);
  return nodes
    .filter(({ id }) => !gone.has(id))
    .map((node) => rewired(node, (wire) => (gone.has(wire.from) ? undefined : wire)));
}

/** A literal, a wire, or undefined for the input's default. */
export function setInput(nodes: GraphNode[], { node, input }: Socket, value: Input | undefined): GraphNode[] {
  return changeNode(nodes, node, (found) => withInput(found, input, value));
}

export function connect(nodes: GraphNode[], wire: Wire, socket: Socket): GraphNode[] {
  return withoutLoop(setInput(nodes, socket, wire));
}

/** The node's `name`, or one of its type's options. */
export function setField(nodes: GraphNode[], id: string, field: string, value: unknown): GraphNode[] {
  return changeNode(nodes, id, (node) => withField(node, field, value));
}

export function moveNodes(nodes: GraphNode[], places: ReadonlyMap<string, Point>): GraphNode[] {
  return nodes.map((node) => {
    const place = places.get(node.id);
    return place ? { ...node, at: [Math.round(place[0]), Math.round(place[1])] } : node;
  });
}

interface Renaming {
  from: string;
  /** Undefined cuts the wires. */
  to: string | undefined;
  /** The output that a wire with no `port` means. */
  first: string | undefined;
}

/** Makes wires follow an output of some nodes to its new name. */
export function renameOutlet(nodes: GraphNode[], isSource: (node: GraphNode) => boolean, names: Renaming): GraphNode[] {
  const sources = new Set(nodes.filter(isSource).map(({ id }) => id));
  const route = (wire: Wire) => {
    if (!sources.has(wire.from) || (wire.port ?? names.first) !== names.from) return wire;
    return names.to === undefined ? undefined : { ...wire, port: names.to };
  };
  return nodes.map((node) => rewired(node, route));
}
