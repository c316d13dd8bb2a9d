// The Drive button, and the keys and the stick that work while it is on.
import type { Helm } from '../index.ts';
import { notice } from '../pages/notice.ts';
import { Sheet } from './sheet.ts';
import { byId } from './shell/dom.ts';
import { needsKey } from './shell/focus.ts';
import { showOnStick, watchStick } from './stick.ts';
import { clickClaims } from './viewport/select.ts';
import type { Workspace } from './workspace.ts';

/** By place on the keyboard, so that the letters stay together in any layout. */
const KEYS: Record<keyof Helm, [less: string[], more: string[]]> = {
  throttle: [
    ['KeyS', 'ArrowDown'],
    ['KeyW', 'ArrowUp'],
  ],
  rudder: [
    ['KeyA', 'ArrowLeft'],
    ['KeyD', 'ArrowRight'],
  ],
  sheet: [['KeyQ'], ['KeyE']],
};
/** A key is all or nothing, so the lever that it moves takes this long over its travel. */
const LEVER_MS = 350;

/** The letters steer from anywhere but a box for text. Some tools have their own use for the other keys. */
function isForHelm({ target, key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || needsKey(target, key)) return false;
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (key === 'Escape') return !isIn('#drawer, #graph-editor, .handle') && !document.querySelector(':popover-open');
  return code.startsWith('Key') ? !(shiftKey && isIn('#graph-editor')) : !isIn('#graph-editor, .handle');
}

export function mountDriving(workspace: Workspace): void {
  const { ocean } = workspace;
  const [button, hint, stick] = [byId('drive'), byId('keys'), byId('stick')];
  const sheet = new Sheet(byId('sheet'));
  const pressed = new Set<string>();
  const wayOf = (lever: keyof Helm) => {
    const [less = 0, more = 0] = KEYS[lever].map((codes) => Number(codes.some((code) => pressed.has(code))));
    return more - less;
  };
  const helm: Helm = { throttle: 0, rudder: 0 };
  let pushed: Helm | undefined;
  let boat: string | undefined;
  let request = 0;

  function show() {
    byId('actions').hidden = ocean.getBoats().length === 0;
    button.textContent = boat === undefined ? 'Drive' : 'Stop driving';
    hint.hidden = stick.hidden = boat === undefined;
    const hasSails = boat !== undefined && ocean.engine.hasSails(boat);
    sheet.isOffered = hasSails;
    hint.textContent = `${hasSails ? 'A and D steer. Q hauls in, E eases.' : 'WASD or arrows.'} Esc stops.`;
    showOnStick(stick, helm);
  }

  function moveLevers(id: string, lastMs: number, nowMs: number) {
    const most = Math.max(0, nowMs - lastMs) / LEVER_MS;
    sheet.work(wayOf('sheet'), most * LEVER_MS);
    let hasMoved = helm.sheet !== sheet.value;
    helm.sheet = sheet.value;
    for (const lever of ['throttle', 'rudder'] as const) {
      const next = Math.max(helm[lever] - most, Math.min(helm[lever] + most, pushed?.[lever] ?? wayOf(lever)));
      hasMoved ||= next !== helm[lever];
      helm[lever] = next;
    }
    if (hasMoved) {
      ocean.drive(id, helm).catch(notice.error);
      showOnStick(stick, helm);
    }
    request = requestAnimationFrame((nextMs) => moveLevers(id, nowMs, nextMs));
  }

  function take(id: string | undefined) {
    boat = id;
    pushed = undefined;
    pressed.clear();
    helm.throttle = helm.rudder = 0;
    helm.sheet = undefined;
    sheet.reset();
    cancelAnimationFrame(request);
    if (id !== undefined) {
      workspace.select(null);
      ocean.play();
      button.focus(); // Out of any control that would keep the keys.
      moveLevers(id, performance.now(), performance.now());
    }
    Promise.all([ocean.drive(id ?? null, helm), ocean.follow(id ?? null)]).catch(notice.error);
    show();
  }

  /** The `0` key sends the camera home, and steering brings it back. */
  function rejoin() {
    if (boat !== undefined && ocean.following !== boat) ocean.follow(boat).catch(notice.error);
  }

  function onKey(event: KeyboardEvent) {
    if (boat === undefined || !isForHelm(event)) return;
    if (event.key === 'Escape') return take(undefined);
    if (!Object.values(KEYS).flat(2).includes(event.code)) return;
    event.preventDefault();
    event.stopPropagation(); // The arrows would orbit as well.
    if (!event.repeat) rejoin();
    pressed.add(event.code);
  }

  addEventListener('keydown', onKey, { capture: true });
  addEventListener('keyup', ({ code, key, target }) => {
    pressed.delete(code);
    // A number that has been entered gives the keys back.
    const isEntered = key === 'Enter' && target instanceof HTMLInputElement && target.matches('.number');
    if (boat !== undefined && isEntered) target.blur();
  });
  addEventListener('blur', () => pressed.clear());
  watchStick(stick, (to) => {
    if (!pushed) rejoin();
    pushed = to;
  });
  const selectedBoat = () =>
    ocean.getBoats().find((id) => ocean.selected?.kind === 'object' && id === ocean.selected.id);
  button.addEventListener('click', () =>
    take(boat === undefined ? (selectedBoat() ?? ocean.getBoats()[0]) : undefined),
  );
  // A click selects a boat, and a second takes its helm. While driving, a click only changes boats.
  clickClaims.push((picked) => {
    const clicked = ocean.getBoats().find((id) => picked?.kind === 'object' && id === picked.id);
    if (clicked !== undefined && clicked !== boat && (boat !== undefined || clicked === selectedBoat())) take(clicked);
    return boat !== undefined;
  });
  ocean.addEventListener('change', ({ detail }) => {
    if (boat !== undefined && (detail.path === '' || !ocean.getBoats().includes(boat))) take(undefined);
    show();
  });
  show();
}
