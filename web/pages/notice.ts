// The page's one place for messages. They often quote a file or a link, so they are only ever set as text.
import { describeError, OceanError } from '../ocean/errors.ts';

const INFO_MS = 8000;
const READING_MS_PER_LETTER = 70;

const box = document.querySelector('#notice') as HTMLElement;
const text = box.querySelector('p') as HTMLElement;
let timer: ReturnType<typeof setTimeout> | undefined;
/** Whether the user has begun to do something else since the message came. */
let hasMovedOn = false;

/** A way out of what a message describes. */
export interface Offer {
  label: string;
  run: () => unknown;
}

function offerButton({ label, run }: Offer): HTMLElement {
  const onclick = () => (async () => run())().catch(notice.error);
  return Object.assign(document.createElement('button'), {
    type: 'button',
    className: 'offer',
    textContent: label,
    onclick,
  });
}

function show(kind: 'info' | 'error' | 'fatal', message: string, ...offers: (Offer | undefined)[]): void {
  clearTimeout(timer);
  hasMovedOn = false;
  box.dataset.kind = kind;
  text.role = kind === 'info' ? 'status' : 'alert';
  text.textContent = message;
  box.hidden = false;
  for (const button of box.querySelectorAll('.offer')) button.remove();
  text.after(...offers.flatMap((offer) => (offer ? offerButton(offer) : [])));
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
  /** The same, with a button for each way out. */
  refusal(error: unknown, ...offers: Offer[]): void {
    show('error', describeError(error), ...offers);
  },
  /** Takes an error away, unless the same click or key caused both it and the success: then nobody has read it yet. */
  succeeded(): void {
    if (box.dataset.kind === 'error' && hasMovedOn) notice.clear();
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

function moveOn({ type, target }: Event): void {
  // These two report their input later in the press that has already been counted.
  const isLate = type === 'input' && (target as Element).matches('[type=range], [type=checkbox]');
  hasMovedOn ||= !isLate;
}
for (const type of ['pointerdown', 'keydown', 'input', 'drop']) addEventListener(type, moveOn, { capture: true });

/** Someone who has cancelled needs no telling. */
export function tellUnlessCancelled(error: unknown): void {
  if (!(error instanceof OceanError && error.code === 'cancelled')) notice.error(error);
}
