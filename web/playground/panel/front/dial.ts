// A compass for a bearing. It turns with the camera, so its top is always straight ahead.
import { bearing } from '../../../ocean/orbit.ts';
import { make, makeSvg } from '../../shell/dom.ts';
import type { Editor } from '../editor.ts';

const POINTS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 5,
  ArrowUp: 5,
  ArrowLeft: -5,
  ArrowDown: -5,
  PageUp: 45,
  PageDown: -45,
};
/** Drawn for a bearing of 0, in a circle of radius 28 about the origin. */
const MARKS = {
  wind: 'M0-12V12M-5 6l5 6 5-6',
  swell: 'M-8-9l8 4 8-4M-8-2l8 4 8-4M-8 5l8 4 8-4',
  sun: 'M0 0v-12',
};

const wrapped = (degrees: number) => ((Math.round(degrees) % 360) + 360) % 360;

export interface Dial {
  label: string;
  help: string;
  mark: keyof typeof MARKS;
  read(): number;
  write(degrees: number): void;
}

export function dial(editor: Editor, { label, help, mark, read, write }: Dial): HTMLElement {
  const { ocean } = editor.workspace;
  const north = makeSvg('text', { y: -18.5 }, 'N');
  const needle = makeSvg('g', {}, makeSvg('path', { d: MARKS[mark] }), makeSvg('circle', { cy: -22, r: 5 }));
  const face = makeSvg('svg', { viewBox: '-28 -28 56 56', 'aria-hidden': 'true' }, north, needle);
  const element = make('div', { className: `dial ${mark}`, role: 'slider', tabIndex: 0, ariaLabel: label }, face);
  Object.assign(element, { ariaValueMin: '0', ariaValueMax: '359', ariaDescription: help });
  element.dataset.help = `${help} The top of the dial is straight ahead.`;

  let ahead = 0;
  function show() {
    const degrees = wrapped(read());
    north.setAttribute('transform', `rotate(${-ahead})`);
    needle.setAttribute('transform', `rotate(${degrees - ahead})`);
    element.ariaValueNow = String(degrees);
    element.title = element.ariaValueText = `${degrees}°, ${POINTS[Math.round(degrees / 45) % 8]}`;
  }
  function followCamera() {
    const before = ahead;
    ahead = wrapped((-bearing(ocean.getCamera()).yaw * 180) / Math.PI);
    if (ahead !== before) show();
  }
  ocean.addEventListener('frame', followCamera, { signal: editor.signal });
  editor.onRefresh(followCamera);
  editor.onRefresh(show);

  function turn({ pointerId, clientX, clientY }: PointerEvent) {
    if (!element.hasPointerCapture(pointerId)) return;
    const { x, y, width } = element.getBoundingClientRect();
    write(wrapped(ahead + (Math.atan2(clientX - x - width / 2, y + width / 2 - clientY) * 180) / Math.PI));
  }
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    turn(event);
  });
  element.addEventListener('pointermove', turn);
  element.addEventListener('keydown', (event) => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    write(wrapped(read() + step));
  });
  return element;
}
