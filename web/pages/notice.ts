// The page's one place for messages. They often quote a file or a link, so they are only ever set as text.
import { describeError } from '../ocean/errors.ts';

const INFO_MS = 8000;
const READING_MS_PER_LETTER = 70;

const box = document.querySelector('#notice') as HTMLElement;
const text = box.querySelector('p') as HTMLElement;
const offered = Object.assign(document.createElement('button'), { type: 'button', className: 'offer' });
let timer: ReturnType<typeof setTimeout> | undefined;

/** A way out of what a message describes. */
export interface Offer {
  label: string;
  run: () => Promise<unknown>;
}

function show(kind: 'info' | 'error' | 'fatal', message: string, offer?: Offer): void {
  clearTimeout(timer);
  box.dataset.kind = kind;
  text.role = kind === 'info' ? 'status' : 'alert';
  text.textContent = message;
  box.hidden = false;
  offered.remove();
  if (!offer) return;
  offered.textContent = offer.label;
  offered.onclick = () => offer.run().catch(notice.error);
  text.after(offered);
}

export const notice = {
  /** Goes away by itself. */
  info(message: string): void {
    show('info', message);
    timer = setTimeout(notice.clear, Math.max(INFO_MS, READING_MS_PER_LETTER * message.length));
  },
  /** Adds a line to the information that is showing, and stays until it is dismissed. */
  append(message: string, offer?: Offer): void {
    const isInforming = !box.hidden && box.dataset.kind === 'info';
    show('info', isInforming ? `${text.textContent}\n${message}` : message, offer);
  },
  /** Stays until it is dismissed or something else succeeds. */
  error(error: unknown): void {
    show('error', describeError(error));
  },
  /** The same, with a button. */
  refusal(error: unknown, offer: Offer): void {
    show('error', describeError(error), offer);
  },
  /** Stands in for the picture, when there can be none. */
  fatal(error: unknown): void {
    show('fatal', describeError(error));
  },
  clear(): void {
    if (box.dataset.kind !== 'fatal') box.hidden = true;
  },
};

box.querySelector('button')?.addEventListener('click', notice.clear);
