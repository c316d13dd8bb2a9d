// JSON Pointers (RFC 6901).

type Branch = Record<string, unknown>;

/** The keys that a pointer passes through. */
export const keysOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));

export const pointerTo = (...keys: string[]): string =>
  keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** Undefined where there is no such place. */
export const valueAt = (root: unknown, pointer: string): unknown =>
  keysOf(pointer).reduce((value, key) => (value as Branch | undefined)?.[key], root);

/** A copy that has `value` where `keys` lead, and shares all else with `root`. */
export function withValue(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const changed = { [key]: withValue((root as Branch | undefined)?.[key], rest, value) };
  return Object.assign(Array.isArray(root) ? [...root] : { ...(root as Branch) }, changed);
}
