import { type InputHTMLAttributes, useState } from 'react';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  value: string;
  onCommit(text: string): void;
  /** Typing has ended, with or without a change. */
  onDone?(): void;
}

/** Text that takes effect on Enter or on leaving the box, and so is one step to undo. Escape drops it. */
export function TextField({ label, value, onCommit, onDone, ...attributes }: Props) {
  const [typed, setTyped] = useState<string>();

  function finish(keep: boolean): void {
    if (keep && typed !== undefined && typed.trim() !== value) onCommit(typed.trim());
    setTyped(undefined);
    onDone?.();
  }

  return (
    <input
      {...attributes}
      className="nodrag"
      aria-label={label}
      spellCheck={false}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => finish(true)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') currentTarget.blur();
        if (key === 'Escape') finish(false);
      }}
    />
  );
}
