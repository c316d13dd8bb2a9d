// The editor's frame: toolbar, board, side pane and status line.

import { ReactFlowProvider } from '@xyflow/react';
import { type ReactNode, useRef, useState } from 'react';
import { GRID_TERRAIN_DEFAULTS } from '../../../generated/defaults.ts';
import { placesInWords } from '../../shell/refusals.ts';
import { collapseSelection, deleteSelection } from '../commands.ts';
import type { Draft } from '../draft.ts';
import type { Place } from '../places.ts';
import { Arrays } from './arrays.tsx';
import { Board, type BoardHandle } from './board.tsx';
import { Code } from './code.tsx';
import { Divider } from './divider.tsx';
import { Parameters } from './parameters.tsx';

const HINT =
  'Scroll to zoom. Drag a number to change it, or between dots to connect. Double-click the board to add a node, or a title to rename it. Shift-drag selects.';
const SIDES = ['Parameters', 'Code', 'Arrays'] as const;
type Side = (typeof SIDES)[number];

interface Props {
  draft: Draft;
  places: Place[];
  onChoose(place: Place): void;
  onClose(): void;
}

export function Editor({ draft, places, onChoose, onClose }: Props) {
  const board = useRef<BoardHandle>(null);
  const [chosenSide, setSide] = useState<Side | undefined>(innerWidth >= 1000 ? 'Code' : undefined);
  const { place, trail, isStarted } = draft;
  const sides = SIDES.filter((name) => isStarted && (name !== 'Arrays' || place.role === 'kernel'));
  const side = sides.find((name) => name === chosenSide);

  return (
    <>
      <Divider />
      <header>
        <nav aria-label="Levels">
          <select
            aria-label="Graph"
            value={places.findIndex(({ owner }) => owner === place.owner)}
            onChange={({ target }) => onChoose(places[Number(target.value)] as Place)}
          >
            {places.map(({ label, owner = '' }, index) => (
              <option key={owner} value={index}>
                {label}
              </option>
            ))}
          </select>
          {isStarted && trail.length > 0 && (
            <>
              <span>{trail.map((name) => ` › ${name}`)}</span>
              <Tool className="plain" keys="Esc" act={() => draft.open(trail.slice(0, -1))}>
                Back
              </Tool>
            </>
          )}
        </nav>
        {isStarted && <EditTools draft={draft} search={() => board.current?.search()} />}
        <span className="gap" />
        {isStarted && draft.displaced && <Tool act={() => draft.putBack()}>{`Restore the earlier ${place.role}`}</Tool>}
        {sides.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === side}
            onClick={() => setSide(name === side ? undefined : name)}
          >
            {name}
          </button>
        ))}
        <button type="button" aria-label="Close the editor" onClick={onClose}>
          ✕
        </button>
      </header>
      <div className="work">
        {isStarted ? (
          <ReactFlowProvider key={JSON.stringify([place.key, trail, draft.upheavals])}>
            <Board ref={board} draft={draft} />
          </ReactFlowProvider>
        ) : (
          <Invitation draft={draft} />
        )}
        {side && (
          <aside aria-label={side}>
            {side === 'Parameters' && <Parameters draft={draft} />}
            {side === 'Code' && !draft.report?.wgsl && (
              <p>{draft.wgsl ? 'From the last version that compiled:' : 'The WGSL appears once the graph compiles.'}</p>
            )}
            {side === 'Code' && draft.wgsl && <Code key={place.label} wgsl={draft.wgsl} />}
            {side === 'Arrays' && <Arrays draft={draft} />}
          </aside>
        )}
      </div>
      <footer>
        <Status draft={draft} />
      </footer>
    </>
  );
}

interface ToolProps {
  children: ReactNode;
  act(): void;
  keys?: string;
  enabled?: boolean;
  className?: string;
}

function Tool({ children, act, keys, enabled = true, className }: ToolProps) {
  return (
    <button type="button" className={className} title={keys} disabled={!enabled} onClick={act}>
      {children}
    </button>
  );
}

function EditTools({ draft, search }: { draft: Draft; search(): void }) {
  const hasNodes = draft.nodes.some(({ id }) => draft.selection.includes(id));
  return (
    <>
      <Tool className="primary" keys="Shift+A" act={search}>
        Add node
      </Tool>
      <Tool keys="Ctrl+Z" enabled={draft.history.canUndo} act={() => draft.history.undo()}>
        Undo
      </Tool>
      <Tool keys="Ctrl+Shift+Z" enabled={draft.history.canRedo} act={() => draft.history.redo()}>
        Redo
      </Tool>
      <Tool keys="Delete" enabled={hasNodes || draft.selectedWires.length > 0} act={() => deleteSelection(draft)}>
        Delete
      </Tool>
      <Tool keys="Make a subgraph of the selection (Ctrl+G)" enabled={hasNodes} act={() => collapseSelection(draft)}>
        Collapse
      </Tool>
      <Tool keys="Lay the nodes out afresh" act={() => draft.tidy()}>
        Tidy
      </Tool>
    </>
  );
}

/** Shown where the scene has no graph yet. It says what a new one would replace. */
function Invitation({ draft }: { draft: Draft }) {
  const { place, owner } = draft;
  const present =
    place.role === 'waves' ? 'the present waves' : owner && `the ${owner.type ?? GRID_TERRAIN_DEFAULTS.type}`;
  return (
    <div className="offer">
      <p>
        A graph shapes {place.role === 'waves' ? 'waves' : 'land'} from noise and maths.{' '}
        {present ? `Here it would replace ${present}, which you can restore later.` : 'This scene has no land yet.'}
      </p>
      <Tool className="primary" act={() => draft.start()}>
        {present ? `Replace ${present} with a graph` : 'Start a graph'}
      </Tool>
    </div>
  );
}

function Status({ draft: { ocean, refusal, report, place, isStarted, nodes, level } }: { draft: Draft }) {
  if (refusal) return <p role="alert">{placesInWords(ocean.getScene({ data: false }), refusal)}</p>;
  if (!isStarted) return null;
  if (place.role === 'kernel' && level === undefined && nodes.length === 0) {
    return (
      <p>
        A kernel runs over many threads and fills named arrays. Double-click the board, and add Thread id and Array
        assign.
      </p>
    );
  }
  const problem = report?.problems.find(({ blocks }) => blocks);
  if (!problem) return <p>{HINT}</p>;
  return (
    <p role="alert">
      {problem.message} {place.owner && `The picture keeps the last good ${place.role}.`}
    </p>
  );
}
