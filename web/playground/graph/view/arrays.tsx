import { useState } from 'react';
import { refusalInWords } from '../../shell/refusals.ts';
import type { Draft } from '../draft.ts';
import { nodesOf, own, subgraphNames } from '../model/graph.ts';
import { NumberField } from './number-field.tsx';

const SHOWN_ROWS = 256;

interface Column {
  name: string;
  values: Float32Array;
  /** Numbers in an item. */
  width: number;
}

/** Arrays come back flat, and only the types of what was written to them tell their items apart. */
function widthOf(array: string, { graph, report }: Pick<Draft, 'graph' | 'report'>): number {
  const types = [undefined, ...subgraphNames(graph)].flatMap((level) =>
    nodesOf(graph, level).map((node) => {
      const inputs = own((level === undefined ? report : own(report?.subgraphs, level))?.nodes, node.id)?.inputs;
      if (node.type === 'arrayAssign') return node.array === array ? inputs?.value : undefined;
      return node.type === 'output' && level === undefined ? own(inputs, array) : undefined;
    }),
  );
  return Number(/^vec(\d)/.exec(types.find(Boolean) ?? '')?.[1] ?? 1);
}

/** Runs a graph as a kernel, and lists the arrays that it fills. */
export function Arrays({ draft }: { draft: Draft }) {
  const [threads, setThreads] = useState(64);
  const [result, setResult] = useState<Column[] | string>('Run the graph to see the arrays that it fills.');

  async function run(): Promise<void> {
    const { graph, report } = draft;
    try {
      const arrays = Object.entries(await draft.ocean.runGraph(JSON.stringify(graph), { threads }));
      setResult(arrays.map(([name, values]) => ({ name, values, width: widthOf(name, { graph, report }) })));
    } catch (error) {
      setResult(refusalInWords(graph, error));
    }
  }

  return (
    <>
      <div className="line">
        Threads
        <NumberField label="Threads" value={threads} min={1} integer onChange={setThreads} />
        <button type="button" className="primary" onClick={run}>
          Run
        </button>
      </div>
      {typeof result === 'string' ? <p>{result}</p> : <Table columns={result} />}
    </>
  );
}

const item = ({ values, width }: Column, index: number): string =>
  Array.from(values.subarray(index * width, (index + 1) * width), (value) => Number(value.toPrecision(5))).join(', ');

function Table({ columns }: { columns: Column[] }) {
  const length = Math.max(0, ...columns.map(({ values, width }) => values.length / width));
  const rows = Array.from({ length: Math.min(length, SHOWN_ROWS) }, (_, index) => index);
  return (
    <table>
      {length > SHOWN_ROWS && <caption>{`The first ${SHOWN_ROWS} of ${length.toLocaleString('en')}`}</caption>}
      <thead>
        <tr>
          <td />
          {columns.map(({ name }) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row}>
            <th>{row}</th>
            {columns.map((column) => (
              <td key={column.name}>{item(column, row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
