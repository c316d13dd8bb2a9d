export type OceanErrorCode =
  | 'no-webgpu'
  | 'invalid-scene'
  | 'damaged-link'
  | 'unsupported-file'
  | 'limit'
  | 'device-lost'
  | 'gpu-error'
  | 'load-failed'
  | 'invalid-argument'
  | 'cancelled'
  | 'destroyed';

/** A refusal. Whatever was on screen stays as it was. */
export class OceanError extends Error {
  override readonly name = 'OceanError';
  readonly code: OceanErrorCode;
  /** A JSON Pointer into the scene, where one applies. */
  readonly path: string | undefined;

  constructor(code: OceanErrorCode, message: string, path?: string) {
    super(message);
    this.code = code;
    this.path = path;
  }

  /** Where the module's address has a query, a part that loads on demand imports a second copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'OceanError';
  }
}

export const cancelled = () => new OceanError('cancelled', 'Reading the file was cancelled.');

/** Rust throws its refusals as plain objects. Anything else is a bug, and passes through untouched. */
export function rethrow(thrown: unknown): never {
  if (thrown instanceof Error || typeof thrown !== 'object' || !thrown || !('code' in thrown)) throw thrown;
  const { code, message, path } = thrown as { code: OceanErrorCode; message: string; path?: string | null };
  throw new OceanError(code, message, path ?? undefined);
}

/** One sentence for a reader, with the place in the scene unless the message already has it. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const path = error instanceof OceanError ? error.path : undefined;
  return path && !error.message.includes(path) ? `${error.message} (at ${path})` : error.message;
}
