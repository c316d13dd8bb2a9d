// The editor of a breaking wave's cross-section.
import { SURF_DEFAULTS } from '../../generated/defaults.ts';
import type { Water } from '../../generated/scene.d.ts';
import type { Scene } from '../../index.ts';
import { valueAt } from '../../ocean/pointer.ts';
import { button, make, makeSvg } from '../shell/dom.ts';
import { closeDrawer, openDrawer } from '../shell/drawer.ts';
import { toLabel } from '../words.ts';
import type { Workspace } from '../workspace.ts';
import { Handles } from './handles/handles.ts';
import { LiveEdits } from './handles/live-edits.ts';
import { DOT, PLUS, polyline } from './handles/marks.ts';
import { roundTo } from './handles/tracks.ts';
import type { Drawing, Edits, Handle, Motion } from './handles/types.ts';

/** In wavelengths and wave heights. */
type Point = [x: number, y: number];

const zip = (xs: number[], ys: number[]) => xs.map((x, index) => [x, ys[index]] as Point);
/** The faces in the engine's `water/profile/shapes.rs`, in fewer points. */
const STARTERS = {
  spilling: zip([0, 0.26, 0.47, 0.57, 0.63, 0.7, 0.82, 1], [-0.27, -0.17, 0.14, 0.54, 0.75, 0.1, -0.24, -0.27]),
  plunging: zip(
    [0, 0.28, 0.48, 0.6, 0.7, 0.76, 0.66, 0.62, 0.7, 1],
    [-0.25, -0.16, 0.16, 0.76, 0.7, 0.35, 0.46, 0.15, -0.2, -0.25],
  ),
  surging: zip([0, 0.22, 0.43, 0.55, 0.63, 0.71, 0.84, 1], [-0.38, -0.23, 0.16, 0.46, 0.6, 0.2, -0.29, -0.38]),
};
const STEP = { fine: 0.01, snap: 0.05 };
const MARGIN_PIXELS = 16;
const MIN_SPAN_PIXELS = 40;
const [MIN_POINTS, MAX_POINTS] = [3, 64];

const profileOf = (scene: Scene, water: string) =>
  (valueAt(scene, water) as Water | undefined)?.surf?.profile ?? SURF_DEFAULTS.profile;

function pointsOf(scene: Scene, water: string): Point[] {
  const profile = profileOf(scene, water);
  if (typeof profile === 'object') return profile.points ?? [];
  return STARTERS[profile === 'auto' ? 'plunging' : profile];
}

/** One axis of the plot: `from` and `to` are in pixels, and the values shown run at least from `low` to `high`. */
function scale(values: number[], low: number, high: number, from: number, to: number) {
  const [least, most] = [Math.min(low, ...values), Math.max(high, ...values)];
  const perPixel = (most - least) / (to - from);
  return {
    pixel: (value: number) => from + (value - least) / perPixel,
    move(value: number, pixels: number, steps: number | undefined, snaps: boolean) {
      const step = snaps ? STEP.snap : STEP.fine;
      const moved = roundTo(value + (steps === undefined ? pixels * perPixel : steps * step), step);
      return Math.min(most, Math.max(least, moved));
    },
  };
}

function drawing(points: Point[], pointer: string, { clientWidth: width, clientHeight: height }: Element): Drawing {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const across = scale(xs, 0, 1, MARGIN_PIXELS, width - MARGIN_PIXELS);
  const up = scale(ys, -0.6, 1, height - MARGIN_PIXELS, MARGIN_PIXELS);
  const pixel = ([x, y]: Point) => ({ x: across.pixel(x), y: up.pixel(y) });
  const write = (all: Point[]): Edits => ({ [pointer]: { points: all } });

  /** `replaced` is 0 for a new point. The ends only rise and fall, so that the wave keeps its length. */
  const begin = ([x, y]: Point, index: number, replaced: 0 | 1) => {
    const isEnd = replaced === 1 && index % (points.length - 1) === 0;
    return () =>
      ({ pixels, steps, snaps }: Motion) => {
        const to: Point = [
          isEnd ? x : across.move(x, pixels.x, steps?.right, snaps),
          up.move(y, pixels.y, steps?.up, snaps),
        ];
        return { edits: write(points.toSpliced(index, replaced, to)), readout: `Along ${to[0]}, height ${to[1]}` };
      };
  };

  const handles = points.flatMap((point, index): Handle[] => {
    const own: Handle = {
      key: `point ${index}`,
      label: `Profile point ${index + 1}`,
      look: 'point',
      at: pixel(point),
      knob: DOT,
      selects: `${index}`,
      begin: begin(point, index, 1),
      remove() {
        if (index % (points.length - 1) === 0) throw new Error('The two ends of a profile stay.');
        if (points.length <= MIN_POINTS) throw new Error('A profile needs three points.');
        return write(points.toSpliced(index, 1));
      },
    };
    const next = points[index + 1];
    if (!next || points.length >= MAX_POINTS) return [own];
    if (Math.hypot(pixel(next).x - own.at.x, pixel(next).y - own.at.y) < MIN_SPAN_PIXELS) return [own];
    const middle: Point = [(point[0] + next[0]) / 2, (point[1] + next[1]) / 2];
    const insert = { key: `insert ${index}`, label: `Add a profile point after point ${index + 1}`, look: 'insert' };
    const selects = `${index + 1}`;
    return [
      own,
      { ...insert, at: pixel(middle), knob: PLUS, selects, inserts: true, begin: begin(middle, index + 1, 0) },
    ];
  });

  const surface = polyline(points.map(pixel));
  const lines = {
    water: `${surface}H${width}V${height}H0V${up.pixel(ys[0] ?? 0)}z`,
    spine: `M0 ${up.pixel(0)}H${width}`,
    edge: surface,
  };
  return { lines, handles };
}

export function editProfile(workspace: Workspace, water: string): void {
  const { body, signal } = openDrawer('Breaking profile');
  const live = new LiveEdits(workspace);
  const pointer = `${water}/surf/profile`;
  const id = (valueAt(workspace.scene, water) as Water | undefined)?.id;
  const group = makeSvg('g');
  const plot = makeSvg(
    'svg',
    { role: 'group', 'aria-label': 'The wave as it breaks, with the shore to the right' },
    group,
  );
  const status = make('p', { className: 'hint' });
  const remove = button('Remove point', () => handles.remove());
  const automatic = button('Automatic', () => workspace.set(pointer, undefined));
  const starters = Object.entries(STARTERS).map(([name, points]) =>
    button(toLabel(name), () => workspace.set(pointer, { points })),
  );
  body.append(
    make('div', { className: 'buttons', role: 'group', ariaLabel: 'Start from' }, ...starters, automatic),
    make('div', { className: 'profile' }, plot),
    make('div', { className: 'row' }, status, remove),
  );

  const host = {
    draw: (scene: Scene) => drawing(pointsOf(scene, water), pointer, plot),
    selection: null as string | null,
    select(index: string | null) {
      host.selection = index;
      show();
    },
    home: starters[0] as HTMLElement,
  };
  const handles = new Handles(group, live, host);

  function show() {
    const { scene } = workspace;
    const now = valueAt(scene, water) as Water | undefined;
    if (!now || now.id !== id) return closeDrawer();
    if (plot.clientWidth === 0) return;
    handles.refresh();
    const isAutomatic = profileOf(scene, water) === 'auto';
    remove.disabled = !handles.canRemove;
    automatic.ariaPressed = String(isAutomatic);
    if (!scene.terrain) status.textContent = 'Waves break only on a shore, and this scene has no land.';
    else if (!(now.surf?.enabled ?? now.type !== 'lake')) status.textContent = 'This water has its surf turned off.';
    else if (isAutomatic) status.textContent = 'The slope of the bed picks the shape. Drag a point to make your own.';
    else status.textContent = 'The shore is to the right. Where the line turns back, the wave throws a lip.';
  }

  const sizes = new ResizeObserver(show);
  sizes.observe(plot);
  signal.addEventListener('abort', () => sizes.disconnect());
  workspace.addEventListener('change', show, { signal });
}
