// The canvas of nodes and wires, with the search that adds to it.
import {
  Background,
  type Connection,
  type Dimensions,
  type EdgeChangeset,
  type FinalConnectionState,
  type NodeChangeset,
  ReactFlow,
  useReactFlow,
  type XYPosition,
} from '@xyflow/react';
import { type Ref, useImperativeHandle, useRef, useState } from 'react';
import { add, type End, join } from '../commands.ts';
import type { Draft } from '../draft.ts';
import { moveNodes, type Socket, setInput } from '../model/edits.ts';
import type { GraphNode, Point } from '../model/graph.ts';
import { GRID, NODE_WIDTH, snap } from '../model/layout.ts';
import { offersFor } from '../offers.ts';
import { Card, DraftContext } from './card.tsx';
import { type CardNode, cardData, edgesOf, endOf, fromFlowId, toFlowId, type WireEdge } from './flow.ts';
import { Search } from './search.tsx';
import { useShortcuts } from './shortcuts.ts';

const NODE_TYPES = { card: Card };
const FIT = { minZoom: 0.6, maxZoom: 1, padding: '16px' } as const;
const SNAP_GRID: Point = [GRID, GRID];
const ADD_TO_SELECTION = ['Shift', 'Control', 'Meta'];

export interface BoardHandle {
  search(): void;
}

/** The open search: where it is on the screen, and the wire that was dropped to open it. */
interface Asking {
  at: XYPosition;
  loose?: End;
}

const endsOf = ({ source, sourceHandle, target, targetHandle }: Connection): [End, End] => [
  endOf('source', source, sourceHandle),
  endOf('target', target, targetHandle),
];

const isBare = (target: EventTarget | null) => target instanceof Element && target.matches('.react-flow__pane');

export function Board({ draft, ref }: { draft: Draft; ref: Ref<BoardHandle> }) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useRef<XYPosition>(undefined);
  const lifted = useRef<Socket>(undefined);
  const [asking, setAsking] = useState<Asking>();
  const [wasEmpty] = useState(draft.nodes.length === 0);
  const [nodes, onNodesChange] = useCards(draft);
  const edges = edgesOf(draft);

  const box = () => (frame.current as HTMLElement).getBoundingClientRect();
  const here = (): XYPosition => pointer.current ?? { x: box().x + 0.4 * box().width, y: box().y + 16 };
  function onBoard(screen: XYPosition): Point {
    const { x, y } = flow.screenToFlowPosition(screen);
    return [snap(x), snap(y)];
  }
  const search = () => setAsking({ at: here() });
  useImperativeHandle(ref, () => ({ search }));
  useShortcuts(draft, { search, place: () => onBoard(here()) });

  const cut = (socket: Socket | undefined) => socket && draft.editNodes((all) => setInput(all, socket, undefined));

  function onEdgesChange(changes: EdgeChangeset<WireEdge>): void {
    const chosen = changes
      .applyTo(edgesOf(draft))
      .flatMap(({ selected, data }) => (selected && data ? data.socket : []));
    draft.select(draft.selection, chosen);
  }

  function onConnectEnd(event: MouseEvent | TouchEvent, { isValid, fromHandle }: FinalConnectionState): void {
    const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event;
    if (isValid || lifted.current || !fromHandle || !isBare(document.elementFromPoint(x, y))) return;
    setAsking({ at: { x, y }, loose: endOf(fromHandle.type, fromHandle.nodeId, fromHandle.id) });
  }

  return (
    <div ref={frame} className="board">
      <DraftContext value={draft}>
        <ReactFlow<CardNode, WireEdge>
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          onNodesChange={onNodesChange}
          onEdgesChange={onEdgesChange}
          onConnect={(connection) => join(draft, endsOf(connection))}
          onConnectEnd={onConnectEnd}
          onReconnectStart={(_, { data }) => {
            lifted.current = data?.socket;
          }}
          onReconnect={({ data }, connection) => join(draft, endsOf(connection), { cut: data?.socket })}
          onReconnectEnd={(_event, { data }, _side, { isValid }) => {
            if (!isValid) cut(data?.socket);
            lifted.current = undefined;
          }}
          onEdgeDoubleClick={(_, { data }) => cut(data?.socket)}
          onDoubleClick={({ target }) => isBare(target) && search()}
          onPaneContextMenu={(event) => {
            event.preventDefault();
            search();
          }}
          onMoveStart={(event) => event && setAsking(undefined)}
          // Or Ctrl+C would go on copying the code that was marked earlier.
          onPointerDown={({ target }) => target instanceof HTMLInputElement || getSelection()?.removeAllRanges()}
          onPointerMove={({ clientX: x, clientY: y }) => {
            pointer.current = { x, y };
          }}
          onPointerLeave={() => {
            pointer.current = undefined;
          }}
          fitView={!wasEmpty}
          fitViewOptions={FIT}
          minZoom={0.1}
          maxZoom={1.5}
          snapToGrid
          snapGrid={SNAP_GRID}
          zoomOnDoubleClick={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          multiSelectionKeyCode={ADD_TO_SELECTION}
        >
          <Background gap={2 * GRID} color="#2a3a45" />
        </ReactFlow>
      </DraftContext>
      {asking && (
        <Search
          offers={offersFor(draft)}
          place={{ x: asking.at.x - box().x, y: asking.at.y - box().y }}
          onClose={() => setAsking(undefined)}
          onPick={(offer) => {
            const [x, y] = onBoard(asking.at);
            const feedsLoose = asking.loose && 'input' in asking.loose;
            add(draft, offer, [feedsLoose ? x - NODE_WIDTH : x, y], asking.loose);
            setAsking(undefined);
          }}
        />
      )}
    </div>
  );
}

/** The draft's nodes for React Flow, which also wants their sizes back, and their places while they are dragged. */
function useCards(draft: Draft): [CardNode[], (changes: NodeChangeset<CardNode>) => void] {
  const [sizes, setSizes] = useState(new Map<string, Dimensions>());
  const [carried, setCarried] = useState(new Map<string, XYPosition>());
  const [known] = useState(new Map<string, { text: string; card: CardNode }>());

  /** The same object while nothing in it changes, so that a drag redraws one card and not all. */
  function cardOf(node: GraphNode): CardNode {
    const id = toFlowId(node.id);
    const [x, y] = node.at ?? [0, 0];
    const card: CardNode = {
      id,
      type: 'card',
      position: carried.get(id) ?? { x, y },
      measured: sizes.get(id),
      selected: draft.selection.includes(node.id),
      ariaLabel: node.name ?? node.id,
      data: cardData(draft, node),
    };
    const text = JSON.stringify(card);
    if (known.get(id)?.text !== text) known.set(id, { text, card });
    return known.get(id)?.card ?? card;
  }

  function onChange(changes: NodeChangeset<CardNode>): void {
    const measured = changes
      .getByType('dimensions')
      .flatMap(({ id, dimensions }) => (dimensions ? [[id, dimensions] as const] : []));
    if (measured.length > 0) setSizes((before) => new Map([...before, ...measured]));

    for (const { id, selected } of changes.getByType('select')) {
      const others = draft.selection.filter((other) => other !== fromFlowId(id));
      draft.select(selected ? [...others, fromFlowId(id)] : others, draft.selectedWires);
    }

    const moves = changes.getByType('position');
    const places = moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : []));
    if (moves.some(({ dragging }) => dragging)) setCarried(new Map(places));
    else if (moves.length > 0) {
      setCarried(new Map());
      draft.editNodes((all) => moveNodes(all, new Map(places.map(([id, { x, y }]) => [fromFlowId(id), [x, y]]))));
    }
  }

  return [draft.nodes.map(cardOf), onChange];
}
