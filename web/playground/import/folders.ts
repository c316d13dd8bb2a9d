// The files in dropped folders.
import { OceanError } from '../../index.ts';

/** A folder with more is likely to have been dropped by mistake, and all of it would be read. */
const MAX_FILES = 600;
const MAX_BYTES = 2 ** 30;

async function* walk(entry: FileSystemEntry): AsyncGenerator<File> {
  // What file managers and version control leave behind.
  if (/^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return;
  if (entry.isFile) return yield await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Entries come a hundred at a time.
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) yield* walk(inner);
  }
}

export async function filesIn(entries: FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  let bytes = 0;
  for (const entry of entries) {
    for await (const file of walk(entry)) {
      bytes += file.size;
      if (files.push(file) <= MAX_FILES && bytes <= MAX_BYTES) continue;
      throw new OceanError('limit', `${entry.name} holds over ${MAX_FILES} files or 1 GB. Drop only what is needed.`);
    }
  }
  if (files.length === 0) throw new OceanError('unsupported-file', `There are no files in ${entries[0]?.name}.`);
  return files.sort((a, b) => a.name.localeCompare(b.name));
}
