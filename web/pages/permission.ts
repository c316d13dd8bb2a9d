// A link may name any address, and fetching it tells that host who opened the link. So the reader is asked first.

import { make } from '../element/dom.ts';
import type { Scene } from '../index.ts';
import { requirePermission, usedAssets } from '../ocean/assets.ts';
import { OceanError } from '../ocean/errors.ts';
import { parseUrl } from '../ocean/url.ts';

/** In sessionStorage, so that a yes lasts as long as the tab. */
const KEY = 'spindrift-allowed-origins';

const allowed = new Set<string>(remembered());
/** The origins that the scene being opened will want, which are all named in one question. */
let expected: string[] = [];
let isGuarding = false;

function remembered(): string[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
  } catch {
    return [];
  }
}

function allow(origins: string[]): void {
  for (const origin of origins) allowed.add(origin);
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...allowed]));
  } catch {
    // Then a reload asks again.
  }
}

/** The page's own origin stands for wherever its redirects lead. */
const hostOf = (origin: string) =>
  origin === location.origin ? `another site that ${location.host} redirects to` : new URL(origin).host;

function confirmFetch(hosts: string, signal?: AbortSignal): Promise<boolean> {
  const question = make('p', { id: 'question' }, 'This scene wants to fetch files from ', make('b', {}, hosts), '.');
  const why = make(
    'p',
    { className: 'hint' },
    'Whoever runs that site will see your IP address, and that you opened the scene.',
  );
  const [no, yes] = [make('button', { value: 'no' }, 'Don’t fetch'), make('button', { value: 'yes' }, 'Fetch files')];
  const dialog = make('dialog', { id: 'permission' }, question, why, make('form', { method: 'dialog' }, no, yes));
  dialog.setAttribute('aria-labelledby', question.id);
  // The page's own keys must not act behind it.
  dialog.onkeydown = (event) => event.stopPropagation();
  document.body.append(dialog);
  dialog.showModal();
  signal?.addEventListener('abort', () => dialog.close());
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}

/** Resolves if the reader allows, or has allowed, fetching from this address. */
export async function askPermission({ origin }: URL, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  if (allowed.has(origin)) return;
  const origins = expected.includes(origin) ? expected.filter((other) => !allowed.has(other)) : [origin];
  const hosts = new Intl.ListFormat('en-GB').format(new Set(origins.map(hostOf)));
  const isAllowed = await confirmFetch(hosts, signal);
  signal?.throwIfAborted();
  if (!isAllowed) throw new OceanError('cancelled', `The scene needs files from ${hosts}, which were not fetched.`);
  allow(origins);
}

/** From now on the reader is asked before any asset is fetched from another origin. */
export function guardFetches(): void {
  isGuarding = true;
  requirePermission(askPermission);
}

/** Whether to ask before the page itself shows what is at this address. */
export function needsPermission({ protocol, origin }: URL): boolean {
  return isGuarding && protocol !== 'data:' && origin !== location.origin && !allowed.has(origin);
}

export function expectAssetsOf(scene: Scene): void {
  const used = usedAssets(scene);
  const origins = Object.entries(scene.assets ?? {}).flatMap(([name, { url }]) => {
    const isUsed = used.some((owner) => name === owner || name.startsWith(`${owner}/`));
    return (isUsed && url && parseUrl(url, document.baseURI)?.origin) || [];
  });
  expected = [...new Set(origins)].filter((origin) => origin !== location.origin);
}
