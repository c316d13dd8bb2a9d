// One node on the board.

import { Handle, type NodeProps, Position, useUpdateNodeInternals } from '@xyflow/react';
import { createContext, memo, use, useEffect, useState } from 'react';
import { takeNumber } from '../../shell/number-entry.ts';
import { toLabel } from '../../words.ts';
import type { Draft } from '../draft.ts';
import { captionOf, hasTitleOutput, type Option, type Port } from '../faces.ts';
import { type Socket, setField, setInput } from '../model/edits.ts';
import { type GraphNode, isWire, type Literal, own } from '../model/graph.ts';
import { addParameter, changeParameter } from '../model/parameters.ts';
import { renameOutput, renameSubgraph } from '../model/subgraphs.ts';
import { type CardData, type CardNode, edgeId, SPARE_HANDLE, toFlowId, typeClass } from './flow.ts';
import { TextField } from './text-field.tsx';
import { ValueField } from './value-field.tsx';
import './card.css';

export const DraftContext = createContext(undefined as unknown as Draft);

interface PortProps {
  node: GraphNode;
  port: Port;
  /** As the compiler has worked it out. */
  type: string | undefined;
}

export const Card = memo(({ id, data }: NodeProps<CardNode>) => {
  const draft = use(DraftContext);
  const { node, face, types, isUsed, problems } = data;
  const inTitle = Number(hasTitleOutput(face, node));
  useHandlesInStep(id, JSON.stringify([face.inputs, face.outputs].map((ports) => ports.map(({ name }) => name))));

  const state = problems.some(({ blocks }) => blocks) ? 'broken' : isUsed ? 'used' : 'idle';
  return (
    <div className={`card ${state}`}>
      <Title {...data} />
      {face.outputs.map(
        (port, index) =>
          index >= inTitle && <OutputRow key={port.name} node={node} port={port} type={types.outputs[index]} />,
      )}
      {face.options.map((option) => (
        <OptionRow key={option.name} node={node} option={option} />
      ))}
      {face.inputs.map((port, index) => (
        <InputRow key={port.name} node={node} port={port} type={types.inputs[index]} isRenamable={face.isOpenEnded} />
      ))}
      {face.isOpenEnded && (
        <div className="row spare">
          <Handle type="target" position={Position.Left} id={SPARE_HANDLE} />
          another output
        </div>
      )}
      {node.type === 'input' && <Action label="Add parameter" act={() => draft.edit(addParameter)} />}
      {node.type === 'subgraph' && (
        <Action label="Open" act={() => draft.open([...draft.trail, node.subgraph ?? ''])} />
      )}
      {problems.map(({ message }) => (
        <p key={message} className="problem">
          {message}
        </p>
      ))}
    </div>
  );
});

/** React Flow measures handles when a node changes size, which a renamed port does not make it do. */
function useHandlesInStep(id: string, ports: string): void {
  const update = useUpdateNodeInternals();
  const [measured, setMeasured] = useState(ports);
  useEffect(() => {
    if (ports !== measured) update(id);
    setMeasured(ports);
  }, [id, ports, measured, update]);
}

function Action({ label, act }: { label: string; act(): void }) {
  return (
    <div className="row">
      <button type="button" className="plain nodrag" onClick={act}>
        {label}
      </button>
    </div>
  );
}

function Title({ node, face, types }: CardData) {
  const draft = use(DraftContext);
  const [isRenaming, setRenaming] = useState(false);
  const caption = captionOf(node);
  const rename = (name: string) => draft.editNodes((nodes) => setField(nodes, node.id, 'name', name || undefined));
  return (
    <div className="row title" title={face.help}>
      {isRenaming ? (
        <TextField
          label="Name"
          placeholder={face.title}
          value={caption ?? ''}
          autoFocus
          onFocus={({ target }) => target.select()}
          onCommit={rename}
          onDone={() => setRenaming(false)}
        />
      ) : (
        // A pointer needs two clicks, since one selects the node. A key reports none.
        <button type="button" onClick={({ detail }) => setRenaming(detail !== 1)}>
          <b>{caption || face.title}</b> {caption && <small>{face.title}</small>}
        </button>
      )}
      {hasTitleOutput(face, node) && <Outlet name="value" type={types.outputs[0]} />}
    </div>
  );
}

function Outlet({ name, type }: { name: string; type: string | undefined }) {
  return (
    <Handle type="source" position={Position.Right} id={toFlowId(name)} className={typeClass(type)} title={type} />
  );
}

/** One that gives a parameter lets its value be dragged in place. */
function OutputRow({ node, port, type }: PortProps) {
  const draft = use(DraftContext);
  const name = node.type === 'parameter' ? (node.parameter ?? '') : port.name;
  const change = (value: Literal, gesture?: symbol) =>
    draft.edit((graph, level) => changeParameter(graph, level, name, { value }), gesture);
  const isEditable = port.default !== undefined && draft.level === undefined;
  return (
    <div className={isEditable ? 'row' : 'row outlet'}>
      <span className="label">{port.name}</span>
      {isEditable && <ValueField label={name} type={port.type} value={port.default as Literal} onChange={change} />}
      <Outlet name={port.name} type={type} />
    </div>
  );
}

/** React Flow's grip on the end of a wire lies beside the dot, where nobody looks for it. */
function liftWire(socket: Socket, press: MouseEvent): void {
  const grip = document.querySelector(`[data-id="${edgeId(socket)}"] .react-flow__edgeupdater`);
  grip?.dispatchEvent(new MouseEvent('mousedown', press));
}

function InputRow({ node, port, type, isRenamable }: PortProps & { isRenamable: boolean | undefined }) {
  const draft = use(DraftContext);
  const written = own(node.inputs, port.name);
  const value = isWire(written) ? undefined : (written ?? port.default ?? port.start);
  const change = (literal: Literal, gesture?: symbol) =>
    draft.editNodes((nodes) => setInput(nodes, { node: node.id, input: port.name }, literal), gesture);
  const rename = (to: string) => draft.edit((graph, level) => renameOutput(graph, level, port.name, to));
  return (
    <div className="row" title={port.help || undefined}>
      <Handle
        type="target"
        position={Position.Left}
        id={toFlowId(port.name)}
        className={typeClass(type)}
        title={type}
        isConnectableStart={!isWire(written)}
        onMouseDown={({ nativeEvent }) => liftWire({ node: node.id, input: port.name }, nativeEvent)}
      />
      {isRenamable ? (
        <TextField label="Output name" value={port.name} onCommit={rename} />
      ) : (
        <span className="label">{port.name}</span>
      )}
      {value !== undefined && (
        <ValueField
          label={port.name}
          type={port.type}
          value={value}
          isMissing={(written ?? port.default) === undefined}
          onChange={change}
        />
      )}
    </div>
  );
}

function OptionRow({ node, option: { name, choices, default: fallback = '' } }: { node: GraphNode; option: Option }) {
  const draft = use(DraftContext);
  const value = String(node[name] ?? fallback);
  const label = toLabel(name);

  const set = (to: string | number | undefined) => draft.editNodes((nodes) => setField(nodes, node.id, name, to));

  function setLength(length: number): void {
    if (Number.isInteger(length) && length >= 0) set(length);
    else draft.refuse('A length is a whole number, or empty for one item a thread.');
  }

  function commit(text: string): void {
    if (name === 'subgraph') draft.edit((graph) => renameSubgraph(graph, value, text));
    else if (name === 'length' && text !== '') takeNumber(text, { label }, setLength);
    else set(text || undefined);
  }

  return (
    <div className="row">
      <span className="label">{name}</span>
      {choices ? (
        <select className="nodrag" aria-label={label} value={value} onChange={({ target }) => commit(target.value)}>
          {[...new Set([...choices, value])].map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      ) : (
        <TextField label={label} placeholder={name === 'length' ? 'threads' : ''} value={value} onCommit={commit} />
      )}
    </div>
  );
}
