// The slider of the time bar, with a mark for each key.
import type { Scene } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';

const MIN_SPAN = 30;
/** A scene that starts later than this is not scrubbed from 0. */
const LATE_START = 600;
const MAX_MARKS = 200;

function keyTimes({ keyframes }: Scene): number[] {
  const tracks = [keyframes?.camera, ...(keyframes?.numbers ?? [])];
  return [...new Set(tracks.flatMap((track) => track?.keys?.map(({ time = 0 }) => time) ?? []))];
}

/** The times at the slider's ends: one loop, or else enough for the keys and the present. */
function spanOf({ time: first = 0, loop }: Scene, keys: number[], now: number): [number, number] {
  if (loop && keys.length === 0) return [Math.floor(now / loop) * loop, (Math.floor(now / loop) + 1) * loop];
  const start = Math.floor(Math.min(first > LATE_START ? first : 0, first, now, ...keys));
  const needed = Math.max(now, ...keys) - start;
  return [start, start + MIN_SPAN * 2 ** Math.max(0, Math.ceil(Math.log2(needed / MIN_SPAN)))];
}

export function makeScrubber(workspace: Workspace): HTMLElement {
  const { ocean } = workspace;
  const slider = make('input', { type: 'range', step: '0.1', ariaLabel: 'Scrub' });
  const marks = make('div', { className: 'marks' });
  let keys = keyTimes(workspace.scene);
  let marked = '';
  let isHeld = false;

  function show(): void {
    if (isHeld) return;
    const { time } = ocean;
    // The ends stay put while its own keys move it, or the end of a loop would flip to the start of the next.
    const isOwn = document.activeElement === slider && time === slider.valueAsNumber;
    const [start, end] = isOwn ? [Number(slider.min), Number(slider.max)] : spanOf(workspace.scene, keys, time);
    slider.ariaValueText = `${time.toFixed(ocean.paused ? 1 : 0)} seconds`;
    if (marked !== `${start} ${end} ${keys}`) {
      marked = `${start} ${end} ${keys}`;
      [slider.min, slider.max] = [String(start), String(end)];
      const mark = (key: number) => {
        const element = make('i');
        element.style.left = `${(100 * (key - start)) / (end - start)}%`;
        return element;
      };
      marks.replaceChildren(
        ...keys
          .filter((key) => key >= start && key <= end)
          .slice(0, MAX_MARKS)
          .map(mark),
      );
    }
    slider.valueAsNumber = time;
  }

  slider.oninput = () => ocean.seek(slider.valueAsNumber).catch(notice.error);
  slider.onpointerdown = () => {
    const wasPlaying = !ocean.paused;
    const held = new AbortController();
    const letGo = () => {
      held.abort();
      isHeld = false;
      if (wasPlaying) ocean.play();
      void ocean.idle().then(show);
    };
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, letGo, { signal: held.signal });
    isHeld = true;
    ocean.pause();
  };
  workspace.addEventListener('change', () => {
    keys = keyTimes(workspace.scene);
    show();
  });
  for (const type of ['frame', 'seek']) ocean.addEventListener(type, show);
  show();
  return make('div', { className: 'scrubber' }, marks, slider);
}
