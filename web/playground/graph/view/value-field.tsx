import { takeNumbers } from '../../shell/number-entry.ts';
import { toLabel } from '../../words.ts';
import type { Literal } from '../model/graph.ts';
import { NumberField } from './number-field.tsx';
import { TextField } from './text-field.tsx';

interface Props {
  label: string;
  type: string;
  value: Literal;
  isMissing?: boolean;
  onChange(value: Literal, gesture?: symbol): void;
}

const AXES = ['x', 'y', 'z', 'w'];

/** The right control for a literal of any port type. */
export function ValueField(props: Props) {
  return (
    <span className="value">
      <Control {...props} />
    </span>
  );
}

function Control({ label, type, value, isMissing, onChange }: Props) {
  if (typeof value === 'boolean') {
    return (
      <input type="checkbox" className="nodrag" aria-label={label} checked={value} onChange={() => onChange(!value)} />
    );
  }
  const numbers = [value].flat();
  if (type.endsWith('[]') || type === 'array' || numbers.length > AXES.length) {
    const commit = (text: string) => takeNumbers(text, toLabel(label), onChange);
    return <TextField label={label} placeholder="1, 2, 3" value={numbers.join(', ')} onCommit={commit} />;
  }
  if (typeof value === 'number' && !/^vec\d$/.test(type)) {
    return (
      <NumberField label={label} value={value} isMissing={isMissing} integer={type === 'i32'} onChange={onChange} />
    );
  }
  const parts: number[] = Array.isArray(value) ? value : new Array(Number(type[3])).fill(value);
  return parts.map((part, index) => (
    <NumberField
      key={AXES[index]}
      label={`${label} ${AXES[index]}`}
      value={part}
      onChange={(number, gesture) => onChange(parts.with(index, number), gesture)}
    />
  ));
}
