import type { XYPosition } from '@xyflow/react';
import { type KeyboardEvent, useState } from 'react';
import type { Offer } from '../offers.ts';

interface Props {
  offers: Offer[];
  /** In pixels from the board's corner. */
  place: XYPosition;
  onPick(offer: Offer): void;
  onClose(): void;
}

/** Titles that match come before mentions in a group or in the help. */
function matching(offers: Offer[], text: string): Offer[] {
  const query = text.trim().toLowerCase();
  if (!query) return offers;
  const tests = [
    ({ title }: Offer) => title.toLowerCase() === query,
    ({ title }: Offer) => title.toLowerCase().startsWith(query),
    ({ title, node }: Offer) => `${title} ${node.type}`.toLowerCase().includes(query),
    ({ group, help }: Offer) => `${group} ${help}`.toLowerCase().includes(query),
  ];
  return [...new Set(tests.flatMap((test) => offers.filter(test)))];
}

const focus = (input: HTMLElement | null): void => input?.focus({ preventScroll: true });
const reveal = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: 'nearest' });

export function Search({ offers, place, onPick, onClose }: Props) {
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const found = matching(offers, text);
  const chosen = found[active];

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + found.length) % found.length || 0);
    else if (event.key === 'Enter' && chosen) onPick(chosen);
    else if (event.key === 'Escape') onClose();
    else return;
    event.preventDefault();
  }

  return (
    <div
      className="search"
      style={{ left: `min(${place.x}px, 100% - 284px)`, top: `clamp(0px, ${place.y}px, 100% - 324px)` }}
    >
      <input
        ref={focus}
        role="combobox"
        aria-label="Search nodes"
        aria-expanded
        aria-controls="graph-offers"
        aria-activedescendant={chosen && `graph-offer-${active}`}
        placeholder="Search nodes"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={onClose}
      />
      {/* The search box keeps the focus, or a press here would close the list before it could click. */}
      <div id="graph-offers" role="listbox" aria-label="Nodes" tabIndex={-1} onMouseDown={(e) => e.preventDefault()}>
        {found.map((offer, index) => (
          <button
            key={`${offer.group} ${offer.title}`}
            id={`graph-offer-${index}`}
            ref={offer === chosen ? reveal : undefined}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={offer === chosen}
            onPointerMove={() => setActive(index)}
            onClick={() => onPick(offer)}
          >
            {offer.title} <small>{offer.group}</small>
          </button>
        ))}
      </div>
      <p>{chosen?.help ?? 'No node matches.'}</p>
    </div>
  );
}
