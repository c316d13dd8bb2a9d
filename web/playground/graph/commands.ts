// What the toolbar, the keys and the board ask of a draft.
import { inspectGraph } from '../../index.ts';
import type { Draft } from './draft.ts';
import { copy, paste } from './model/clipboard.ts';
import { connect, type Socket, setInput } from './model/edits.ts';
import { changeNodes, freeName, type Graph, type GraphNode, own, type Point, type Wire } from './model/graph.ts';
import { PARAMETER_TYPES } from './model/parameters.ts';
import { collapse, deleteNodes, outputsOf } from './model/subgraphs.ts';
import { type Offer, takeOffer } from './offers.ts';

/** One end of a wire that is being drawn. An input with no name is the spare one of an output node. */
export type End = { node: string; output: string } | { node: string; input: string | undefined };

/** Makes an edit that puts new nodes last, and selects those. */
function addAndSelect(draft: Draft, change: Parameters<Draft['edit']>[0], gesture?: symbol): boolean {
  const before = new Set(draft.nodes.map(({ id }) => id));
  if (!draft.edit(change, gesture)) return false;
  draft.select(draft.nodes.flatMap(({ id }) => (before.has(id) ? [] : id)));
  return true;
}

const nodeIn = (draft: Draft, id: string): GraphNode | undefined => draft.nodes.find((node) => node.id === id);

/** Wires two ends together, in either order. `cut` is the input that the wire was taken from. */
export function join(draft: Draft, ends: [End, End], { cut, gesture }: { cut?: Socket; gesture?: symbol } = {}): void {
  const [start, end] = 'output' in ends[0] ? ends : ends.toReversed();
  const source = start && nodeIn(draft, start.node);
  if (!source || !('output' in start) || !end || !('input' in end)) return;
  const isPlain = start.output === 'value' && !['input', 'subgraph'].includes(source.type);
  const wire: Wire = isPlain ? { from: source.id } : { from: source.id, port: start.output };
  const input = end.input ?? freeName(wire.port ?? source.name ?? 'value', outputsOf(draft.graph, draft.level));
  draft.editNodes(
    (nodes) => connect(cut ? setInput(nodes, cut, undefined) : nodes, wire, { node: end.node, input }),
    gesture,
  );
}

/** Adds a node, wired to `loose` if a wire was dropped where it goes. */
export function add(draft: Draft, offer: Offer, at: Point, loose?: End): void {
  const gesture = Symbol('add');
  if (!addAndSelect(draft, (graph, level) => takeOffer(graph, level, offer, at), gesture) || !loose) return;
  const node = draft.nodes.at(-1) as GraphNode;
  const { inputs, outputs, isOpenEnded } = draft.faceOf(node);
  if ('input' in loose) {
    if (outputs[0]) join(draft, [loose, { node: node.id, output: outputs[0].name }], { gesture });
    return;
  }
  const type = typeOf(draft, { from: loose.node, port: loose.output });
  const port =
    inputs.find((input) => input.type === type && input.default === undefined) ??
    inputs.find((input) => input.type === 'number') ??
    inputs[0];
  if (port || isOpenEnded) join(draft, [loose, { node: node.id, input: port?.name }], { gesture });
}

/** The type of what a wire carries, as far as it is known. */
export function typeOf(draft: Draft, { from, port }: Wire): string | undefined {
  const source = nodeIn(draft, from);
  const output = source && draft.faceOf(source).outputs.find(({ name }) => port === undefined || name === port);
  if (!output) return undefined;
  return own(own(draft.levelReport?.nodes, from)?.outputs, output.name) ?? output.type;
}

export function deleteSelection(draft: Draft): void {
  const cutWires = (nodes: GraphNode[]) =>
    draft.selectedWires.reduce((rest, socket) => setInput(rest, socket, undefined), nodes);
  draft.edit((graph, level) => deleteNodes(changeNodes(graph, level, cutWires), level, draft.selection));
  draft.select([]);
}

export function collapseSelection(draft: Draft): void {
  const known = (wire: Wire) => PARAMETER_TYPES.find((type) => type === typeOf(draft, wire)) ?? 'f32';
  addAndSelect(draft, (graph, level) => collapse(graph, level, draft.selection, known));
}

export const selectionAsText = ({ graph, level, selection }: Draft): string =>
  JSON.stringify(copy(graph, level, selection));

function parsed(text: string): Graph | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function pasteText(draft: Draft, text: string, at: Point): Promise<void> {
  const piece = parsed(text);
  // The compiler reports on no node unless the whole has the form of a graph.
  const report = piece ? await inspectGraph(text) : undefined;
  if (!piece || Object.keys(report?.nodes ?? {}).length === 0) {
    return draft.refuse(`The clipboard holds no nodes. ${report?.problems[0]?.message ?? ''}`);
  }
  addAndSelect(draft, (graph, level) => paste(graph, level, draft.laidOut(piece), at));
}
