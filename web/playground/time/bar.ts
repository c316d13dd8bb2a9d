// The time bar: play, step, slow down, scrub and restart. None of them changes the scene.
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { byId, iconButton, make } from '../shell/dom.ts';
import { numberInput, takeNumber } from '../shell/number-entry.ts';
import type { Workspace } from '../workspace.ts';
import { makeScrubber } from './scrubber.ts';
import './bar.css';

const FRAME_SECONDS = 1 / 60;
const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2];
const ICONS = {
  play: 'M6 4l10 6-10 6z',
  pause: 'M7 4v12M13 4v12',
  restart: 'M4 3v4h4M4.5 7A6.3 6.3 0 1 1 4 12',
  step: 'M15 4v12M4 4l8 6-8 6z',
  keys: 'M10 3l7 7-7 7-7-7z',
};

export function mountTimeBar(workspace: Workspace): void {
  const { ocean } = workspace;
  const togglePlay = () => (ocean.paused ? ocean.play() : ocean.pause());
  const restart = () => ocean.restart().catch(notice.error);
  const openKeys = () => import('./keyframes.ts').then(({ showKeyframes }) => showKeyframes(workspace), notice.error);
  let isStepping = false;
  async function step(): Promise<void> {
    ocean.pause();
    // A held key must not run on after it is let go.
    if (isStepping) return;
    isStepping = true;
    await Promise.all([ocean.step(FRAME_SECONDS), ocean.render()]).catch(notice.error);
    isStepping = false;
  }
  const stepBack = () => {
    ocean.pause();
    return ocean.seek(ocean.time - FRAME_SECONDS);
  };

  const play = Object.assign(iconButton('Pause', ICONS.pause, togglePlay), { id: 'play' });
  const showState = () => {
    play.ariaLabel = ocean.paused ? 'Play' : 'Pause';
    play.title = `${play.ariaLabel} (Space)`;
    play.querySelector('path')?.setAttribute('d', ocean.paused ? ICONS.play : ICONS.pause);
  };
  ocean.addEventListener('play', showState);
  ocean.addEventListener('pause', showState);
  showState();

  const bar = byId('timeline');
  bar.append(
    iconButton('Restart', ICONS.restart, restart),
    play,
    iconButton('Step one frame', ICONS.step, step),
    makeScrubber(workspace),
    makeClock(workspace),
    makeSpeed(workspace),
    iconButton('Keyframes and loop', ICONS.keys, openKeys),
  );
  bar.hidden = false;

  addCommand({ label: 'Play or pause', keys: ['Space'], run: togglePlay });
  addCommand({ label: 'Step one frame', keys: ['.'], run: step });
  addCommand({ label: 'Step one frame back', keys: [','], run: stepBack });
  addCommand({ label: 'Restart', keys: ['Shift+Space'], run: restart });
  addCommand({ label: 'Keyframes and loop', menu: 'tools', keys: ['K'], run: openKeys });
  warnOfKeyedEdits(workspace);
}

/** Shows the time, and goes to one that is typed. */
function makeClock({ ocean }: Workspace): HTMLElement {
  const box = Object.assign(numberInput('s', 0), { ariaLabel: 'Time in seconds' });
  let isTyping = false;
  const show = () => {
    const { time } = ocean;
    if (!isTyping) box.value = time.toFixed(Math.abs(time) < 1000 ? 2 : 0);
  };
  box.onfocus = () => {
    isTyping = !ocean.paused;
    box.select();
  };
  box.oninput = () => {
    isTyping = true;
  };
  box.onblur = () => {
    isTyping = false;
    show();
  };
  box.onchange = () => {
    isTyping = false;
    takeNumber(box.value, { label: 'The time', unit: 's' }, (time) => ocean.seek(time).catch(notice.error));
  };
  for (const type of ['frame', 'seek', 'change']) ocean.addEventListener(type, show);
  show();
  return make('label', { className: 'clock' }, box, 's');
}

function makeSpeed({ ocean }: Workspace): HTMLElement {
  const select = make('select', { ariaLabel: 'Speed', title: 'Speed' });
  const show = () => {
    if (select.value === String(ocean.speed)) return;
    const speeds = [...new Set([...SPEEDS, ocean.speed])].sort((a, b) => a - b);
    select.replaceChildren(...speeds.map((speed) => new Option(`${speed}×`, String(speed))));
    select.value = String(ocean.speed);
  };
  select.oninput = () => {
    ocean.speed = Number(select.value);
  };
  ocean.addEventListener('frame', show);
  show();
  return select;
}

/** A handle that keys overrule would otherwise seem broken. */
function warnOfKeyedEdits({ ocean }: Workspace): void {
  ocean.addEventListener('change', ({ detail }) => {
    if (detail.restored || ocean.getKeyed(detail.path) === undefined) return;
    notice.info('This number follows its keyframes. Change or remove them under Tools, Keyframes and loop.');
  });
}
