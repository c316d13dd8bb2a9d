// A draft's open level as the nodes and edges that React Flow draws.
import type { Edge, Node } from '@xyflow/react';
import { type End, typeOf } from '../commands.ts';
import type { Draft } from '../draft.ts';
import type { Face } from '../faces.ts';
import type { Socket } from '../model/edits.ts';
import { type GraphNode, own, wiresOf } from '../model/graph.ts';

export type CardData = {
  node: GraphNode;
  face: Face;
  /** The type on each port, by its handle's side and name. */
  types: { inputs: string[]; outputs: string[] };
  isUsed: boolean;
  problems: { message: string; blocks: boolean }[];
};
export type CardNode = Node<CardData, 'card'>;
export type WireEdge = Edge<{ socket: Socket }>;

/** React Flow puts ids into CSS selectors, where a user's quotation mark would throw. */
export const toFlowId = (name: string): string => name.replace(/\W/g, (letter) => `%${letter.charCodeAt(0)};`);
export const fromFlowId = (id: string): string => id.replace(/%(\d+);/g, (_, code) => String.fromCharCode(code));
export const edgeId = ({ node, input }: Socket): string => `${toFlowId(node)} ${toFlowId(input)}`;
/** No name turns into this. */
export const SPARE_HANDLE = '+';

export function endOf(side: 'source' | 'target', nodeId: string, handle: string | null | undefined): End {
  const [node, name] = [fromFlowId(nodeId), fromFlowId(handle ?? '')];
  return side === 'source' ? { node, output: name } : { node, input: handle === SPARE_HANDLE ? undefined : name };
}

/** A class for the stylesheet to colour. */
export const typeClass = (type: string | undefined): string => `type-${type?.endsWith('[]') ? 'array' : type}`;

export function cardData(draft: Draft, node: GraphNode): CardData {
  const face = draft.faceOf(node);
  const known = own(draft.levelReport?.nodes, node.id);
  const problems = (draft.report?.problems ?? [])
    .filter((problem) => problem.node === node.id && problem.subgraph === draft.level)
    .map(({ message, blocks }) => ({ message: withoutSubject(message, node, draft.level), blocks }));
  const isBrokenInside = draft.report?.problems.some(
    ({ subgraph, blocks }) => blocks && subgraph && subgraph === node.subgraph,
  );
  if (isBrokenInside) problems.push({ message: 'Has a problem inside.', blocks: true });
  return {
    node,
    face,
    types: {
      inputs: face.inputs.map(({ name, type }) => own(known?.inputs, name) ?? type),
      outputs: face.outputs.map(({ name, type }) => own(known?.outputs, name) ?? type),
    },
    isUsed: draft.levelReport?.used.includes(node.id) ?? true,
    problems,
  };
}

/** On the node itself there is no need to say which node it is. */
function withoutSubject(message: string, { id, name }: GraphNode, level: string | undefined): string {
  const subject = `Node "${id}"${name ? ` (${name})` : ''}${level ? ` in subgraph "${level}"` : ''} `;
  return message.startsWith(subject)
    ? message.slice(subject.length).replace(/^./, (first) => first.toUpperCase())
    : message;
}

export function edgesOf(draft: Draft): WireEdge[] {
  const nodes = new Map(draft.nodes.map((node) => [node.id, node]));
  const used = new Set(draft.levelReport?.used);
  return draft.nodes.flatMap((node) =>
    wiresOf(node).flatMap(([input, wire]): WireEdge[] => {
      const source = nodes.get(wire.from);
      const output = source && draft.faceOf(source).outputs.find(({ name }) => name === (wire.port ?? name));
      if (!output) return [];
      const edge: WireEdge = {
        id: edgeId({ node: node.id, input }),
        source: toFlowId(wire.from),
        sourceHandle: toFlowId(output.name),
        target: toFlowId(node.id),
        targetHandle: toFlowId(input),
        className: `${typeClass(typeOf(draft, wire))} ${used.has(node.id) && used.has(wire.from) ? 'used' : 'idle'}`,
        ariaLabel: `Wire from ${wire.from} to ${input} of ${node.id}`,
        selected: draft.selectedWires.some((socket) => socket.node === node.id && socket.input === input),
        reconnectable: 'target',
        data: { socket: { node: node.id, input } },
      };
      return [edge];
    }),
  );
}
