// Scroll position and keyboard focus, to be put back after a rebuild.

const OWNERS = '[data-pointer], [data-group]';
const CONTROLS = 'button:enabled, input, select, textarea, [role="slider"]';

const idOf = ({ dataset }: HTMLElement) => `${dataset.pointer} ${dataset.group}`;
const nameOf = (control: Element) => `${control.getAttribute('type')} ${control.ariaLabel ?? control.textContent}`;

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
  };
}
