import { useEffect } from 'react';
import { collapseSelection, deleteSelection, pasteText, selectionAsText } from '../commands.ts';
import type { Draft } from '../draft.ts';
import type { Point } from '../model/graph.ts';

interface Board {
  search(): void;
  /** Where new nodes go. */
  place(): Point;
}

/** Focus falls to the body when the node that had it is deleted, and the keys should go on working. */
function isForEditor(): boolean {
  const focused = document.activeElement ?? document.body;
  if (focused.matches('input:not([type="checkbox"])')) return false;
  return focused === document.body || focused.closest('#graph-editor') !== null;
}

export function useShortcuts(draft: Draft, board: Board): void {
  useEffect(() => {
    const commands: Record<string, () => void> = {
      'mod a': () => draft.select(draft.nodes.map(({ id }) => id)),
      'mod g': () => collapseSelection(draft),
      'shift a': board.search,
      delete: () => deleteSelection(draft),
      backspace: () => deleteSelection(draft),
      escape: () => draft.open(draft.selection.length > 0 ? draft.trail : draft.trail.slice(0, -1)),
    };

    function onKey(event: KeyboardEvent): void {
      const held = `${event.ctrlKey || event.metaKey ? 'mod ' : ''}${event.shiftKey ? 'shift ' : ''}`;
      const command = commands[held + event.key.toLowerCase()];
      if (!command || event.altKey || !isForEditor()) return;
      event.preventDefault();
      command();
    }

    function onCopy(event: ClipboardEvent): void {
      const isCopyingText = getSelection()?.toString();
      if (!isForEditor() || isCopyingText || draft.selection.length === 0) return;
      event.preventDefault();
      event.clipboardData?.setData('text/plain', selectionAsText(draft));
      if (event.type === 'cut') deleteSelection(draft);
    }

    function onPaste({ clipboardData }: ClipboardEvent): void {
      if (isForEditor()) void pasteText(draft, clipboardData?.getData('text/plain') ?? '', board.place());
    }

    const life = new AbortController();
    const { signal } = life;
    document.addEventListener('keydown', onKey, { signal, capture: true });
    document.addEventListener('copy', onCopy, { signal });
    document.addEventListener('cut', onCopy, { signal });
    document.addEventListener('paste', onPaste, { signal });
    return () => life.abort();
  });
}
