import { memo } from 'react';

const TOKENS = /(\/\/.*)|\b(fn|let|var|const|return|struct|if|else|for)\b|(\b\d[\w.]*)/g;
const KINDS = ['comment', 'keyword', 'literal'];

/** The graph's own function is the first, after a long list of its settings. */
function showFunction(code: HTMLElement | null): void {
  const first = [...(code?.querySelectorAll('.keyword') ?? [])].find(({ textContent }) => textContent === 'fn');
  if (code && first) code.scrollTop += first.getBoundingClientRect().top - code.getBoundingClientRect().top;
}

/** WGSL, tinted. It holds the user's names, so every piece of it is a text node. */
export const Code = memo(({ wgsl }: { wgsl: string }) => {
  const pieces = [];
  let end = 0;
  for (const match of wgsl.matchAll(TOKENS)) {
    pieces.push(
      wgsl.slice(end, match.index),
      <span key={match.index} className={KINDS[match.slice(1).findIndex(Boolean)]}>
        {match[0]}
      </span>,
    );
    end = match.index + match[0].length;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it.
    <pre ref={showFunction} tabIndex={0}>
      {pieces}
      {wgsl.slice(end)}
    </pre>
  );
});
