import { GRAPH_PARAMETER_DEFAULTS } from '../../../generated/defaults.ts';
import type { Draft } from '../draft.ts';
import type { Parameter } from '../model/graph.ts';
import {
  addParameter,
  changeParameter,
  PARAMETER_TYPES,
  parametersOf,
  removeParameter,
  renameParameter,
  retypeParameter,
  zeroOf,
} from '../model/parameters.ts';
import { TextField } from './text-field.tsx';
import { ValueField } from './value-field.tsx';

/** The parameters of the open level. */
export function Parameters({ draft }: { draft: Draft }) {
  return (
    <>
      <p>
        {draft.level === undefined
          ? 'Named values. Input and Parameter nodes give them to the graph.'
          : 'The inputs of this subgraph, with the values that they have while unset.'}
      </p>
      {parametersOf(draft.graph, draft.level).map((parameter) => (
        <Line key={parameter.name} draft={draft} {...parameter} />
      ))}
      <button type="button" className="plain" onClick={() => draft.edit(addParameter)}>
        Add parameter
      </button>
    </>
  );
}

function Line({
  draft,
  name,
  type = GRAPH_PARAMETER_DEFAULTS.type,
  value = zeroOf(type),
}: Parameter & { draft: Draft }) {
  return (
    <fieldset className="line" aria-label={name}>
      <TextField
        label="Parameter name"
        value={name}
        onCommit={(to) => draft.edit((graph, level) => renameParameter(graph, level, name, to))}
      />
      <select
        aria-label="Type"
        value={type}
        onChange={({ target }) => draft.edit((graph, level) => retypeParameter(graph, level, name, target.value))}
      >
        {PARAMETER_TYPES.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      <ValueField
        label="Value"
        type={type}
        value={value}
        onChange={(next, gesture) =>
          draft.edit((graph, level) => changeParameter(graph, level, name, { value: next }), gesture)
        }
      />
      <button
        type="button"
        aria-label={`Remove ${name}`}
        onClick={() => draft.edit((graph, level) => removeParameter(graph, level, name))}
      >
        ×
      </button>
    </fieldset>
  );
}
