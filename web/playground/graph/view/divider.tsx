import { useState } from 'react';

const [LEAST, FIRST, MOST] = [0.25, 0.58, 0.85];
const KEY_STEPS: Record<string, number> = { ArrowUp: 0.05, ArrowDown: -0.05 };

/** The editor's top edge, which sets its share of the window. */
export function Divider() {
  const [share, setShare] = useState(FIRST);

  function resize(wanted: number): void {
    const allowed = Math.min(MOST, Math.max(LEAST, wanted));
    document.body.style.setProperty('--dock-share', String(allowed));
    setShare(allowed);
  }

  return (
    <hr
      tabIndex={0}
      aria-label="Height of the editor"
      aria-valuenow={Math.round(share * 100)}
      onKeyDown={({ key }) => resize(share + (KEY_STEPS[key] ?? 0))}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientY }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(1 - clientY / innerHeight)
      }
    />
  );
}
