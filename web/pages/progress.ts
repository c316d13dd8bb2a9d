// A bar with a Cancel button for each long task that the page is waiting for.

/** A task that ends sooner shows nothing, so that dragging a slider does not flash a bar. */
const QUIET_MS = 250;

export interface Task {
  /** What is being done, in a few words. */
  label: string;
  /** From 0 to 1. */
  done: number;
  cancel(): void;
}

const rows = new Map<string, HTMLElement>();
const list = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'tasks' }));

function addRow(key: string): HTMLElement {
  const row = Object.assign(document.createElement('div'), { hidden: true });
  const label = row.appendChild(document.createElement('label'));
  label.append(document.createElement('span'), document.createElement('progress'));
  row.append(Object.assign(document.createElement('button'), { type: 'button', textContent: 'Cancel' }));
  setTimeout(() => row.removeAttribute('hidden'), QUIET_MS);
  rows.set(key, row);
  return list.appendChild(row);
}

/** Shows or updates the task that `key` names. */
export function showTask(key: string, { label, done, cancel }: Task): void {
  const row = rows.get(key) ?? addRow(key);
  (row.querySelector('span') as HTMLElement).textContent = label;
  (row.querySelector('progress') as HTMLProgressElement).value = done;
  (row.querySelector('button') as HTMLElement).onclick = cancel;
}

export function endTask(key: string): void {
  rows.get(key)?.remove();
  rows.delete(key);
}
