// What the importer's wasm does with files that belong together, on whichever thread it runs.
import { Files, onProgress, setCodecs, toBase64 } from '../../generated/spindrift_import.js';
import { type CodecName, codecs } from './codecs.ts';

export class Session {
  readonly #files = new Files();
  /** As they were given, since a scene keeps a packed file packed. */
  readonly #originals: Uint8Array[] = [];

  constructor(report: (done: number) => void) {
    onProgress(report);
    setCodecs(codecs);
  }

  addCodec(name: CodecName, module: WebAssembly.Module): Promise<void> {
    return codecs.add(name, module);
  }

  /** Returns the paths of the files that this one needs. Text is base64. */
  add(name: string, content: Uint8Array | string): string[] {
    if (typeof content === 'string') this.#files.addBase64(name, content);
    else this.#files.add(name, content);
    return this.#files.references();
  }

  /** For `import`. */
  keep(name: string, content: Uint8Array): void {
    this.#files.add(name, content);
    this.#originals.push(content);
  }

  /** What the kept files are. An asset also has a model, and the base64 of each file that it uses. */
  import(options: string): { found: { files?: number[] }; model: Uint8Array; data: string[] } {
    const [json, model] = this.#files.import(options);
    const found: { files?: number[] } = JSON.parse(json);
    return { found, model, data: (found.files ?? []).map((index) => toBase64(this.#originals[index] as Uint8Array)) };
  }

  /** Of the first file. */
  model(options: string): { model: Uint8Array } {
    return { model: this.#files.model(options) };
  }

  heights(terrain: string): { model: Uint8Array } {
    return { model: this.#files.heights(terrain) };
  }

  panorama(): { model: Uint8Array } {
    return { model: this.#files.panorama() };
  }

  free(): void {
    this.#files.free();
  }
}

export type Method = Exclude<keyof Session, 'free'>;

/** What the worker is told: first its code, and then one call at a time. */
export type Request = { module: WebAssembly.Module } | { method: Method; values: unknown[] };
export type Reply = { done: number } | { result: unknown } | { thrown: unknown };

/** Throws `{ missing }` if the call is to be made again once that codec has been added. */
export const perform = (session: Session, method: Method, values: unknown[]): unknown =>
  codecs.unlessMissing(() => Reflect.apply(session[method], session, values));
