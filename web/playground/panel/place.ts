// Scroll position, keyboard focus and unsent text, to be put back after a rebuild.

const OWNERS = '[data-pointer], [data-group]';
const CONTROLS = 'button:enabled, input, select, textarea, [role="slider"]';

const idOf = ({ dataset }: HTMLElement) => `${dataset.pointer} ${dataset.group}`;
const nameOf = (control: Element) => `${control.getAttribute('type')} ${control.ariaLabel ?? control.textContent}`;

/** Types again what `before` held unsent, if `after` stands for the same value. */
function retype(before: HTMLInputElement, after: HTMLInputElement): void {
  const { shown } = before.dataset;
  if (shown === undefined || shown === before.value || shown !== after.dataset.shown) return;
  after.select();
  // Only text that comes in as if typed is sent on Enter, or when the focus leaves.
  document.execCommand('insertText', false, before.value);
  after.setSelectionRange(before.selectionStart, before.selectionEnd);
}

export function rememberPlace(body: HTMLElement): () => void {
  const { scrollTop } = body;
  const focused = body.contains(document.activeElement) ? document.activeElement : null;
  // Innermost first. If a row has gone, the focus stays in what held it.
  const ids: string[] = [];
  for (let owner = focused?.closest<HTMLElement>(OWNERS); owner; owner = owner.parentElement?.closest(OWNERS)) {
    ids.push(idOf(owner));
  }
  return () => {
    body.scrollTop = scrollTop;
    if (!focused) return;
    const owners = new Map([...body.querySelectorAll<HTMLElement>(OWNERS)].map((owner) => [idOf(owner), owner]));
    const owner = ids.map((id) => owners.get(id)).find(Boolean) ?? body;
    const controls = [...owner.querySelectorAll<HTMLElement>(CONTROLS)];
    const twin = controls.find((control) => nameOf(control) === nameOf(focused));
    (twin ?? controls[0] ?? body).focus({ preventScroll: true });
    if (twin && idOf(owner) === ids[0]) retype(focused as HTMLInputElement, twin as HTMLInputElement);
  };
}
