// Tools > Raise or dig the bed: the brush's bar and its keys.
import type { GroundPoint, Ocean } from '../../../index.ts';
import { bearing } from '../../../ocean/orbit.ts';
import { clamp } from '../../../ocean/vectors.ts';
import { notice } from '../../../pages/notice.ts';
import { button, make } from '../../shell/dom.ts';
import { needsKey } from '../../shell/focus.ts';
import { fillIn, formNumber, numberIn } from '../../shell/number-entry.ts';
import { canvas } from '../../viewport/overlay.ts';
import type { Workspace } from '../../workspace.ts';
import { type Aim, aimAt } from '../strokes/aim.ts';
import { type Stroke, takeStrokes } from '../strokes/strokes.ts';
import { copyOfHeightmap, TOO_LARGE } from './bed.ts';
import { type Brush, bedStroke } from './stroke.ts';

const WIDTH_M = { min: 0.2, max: 20_000, unit: 'm' };
const HEIGHT_M = { min: 0.01, max: 1000, unit: 'm' };
/** The first width, as a share of the picture's height, and the first height as a share of that. */
const [SEEN_WIDTH, STEEPNESS] = [1 / 3, 1 / 6];
const WIDTH_KEYS: Record<string, number> = { '[': 0.8, ']': 1.25 };

const rounded = (value: number, { min, max }: typeof WIDTH_M, figures = 1) =>
  clamp(Number(value.toPrecision(figures)), min, max);

function widthInView(ocean: Ocean): number {
  const camera = ocean.getCamera();
  // Under the middle, since a low camera has the horizon there.
  const target = aimAt(ocean, { x: canvas.clientWidth / 2, y: 0.65 * canvas.clientHeight })?.place ?? camera.target;
  return rounded(
    SEEN_WIDTH * 2 * Math.tan((camera.fov * Math.PI) / 360) * bearing({ ...camera, target }).distance,
    WIDTH_M,
  );
}

/** Each stroke starts from what the last one left, so one that comes sooner is kept until that has landed. */
function strokeInTurn(workspace: Workspace, { place }: Aim, brush: Brush): Stroke {
  const start: GroundPoint = [place[0], place[2]];
  const moves: (Aim | undefined)[] = [];
  let stroke: Stroke | undefined;
  let end: Stroke['end'] = () => {};
  const ended = new Promise<boolean>((resolve) => {
    end = resolve;
  });
  const run = async () => {
    await workspace.ocean.idle();
    stroke = bedStroke(workspace, start, brush);
    for (const aim of moves) stroke.move(aim);
    await stroke.end(await ended);
  };
  workspace.inTurn(run).catch(notice.error);
  return { move: (aim) => (stroke ? stroke.move(aim) : moves.push(aim)), end };
}

function offerThinning(workspace: Workspace): void {
  const run = async () => {
    notice.clear();
    const isStill = workspace.scene.terrain?.type === 'heightmap';
    if (!isStill || (await workspace.set('/terrain', { type: 'grid', ...copyOfHeightmap(workspace.ocean, true) })))
      brushBed(workspace);
  };
  notice.refusal(`${TOO_LARGE} A coarser grid can take its place, and the file stays in the scene.`, {
    label: 'Use a coarser grid',
    run,
  });
}

export function brushBed(workspace: Workspace): void {
  const { ocean, scene } = workspace;
  if (ocean.engine.planetRadius() !== undefined)
    throw new Error('The brush works on flat land. Shape a planet in its graph.');
  if (scene.terrain?.type === 'heightmap' && !copyOfHeightmap(ocean, false)) {
    offerThinning(workspace);
    return;
  }

  const width = formNumber(widthInView(ocean), WIDTH_M);
  const height = formNumber(rounded(STEEPNESS * numberIn(width), HEIGHT_M), HEIGHT_M);
  const raise = button('Raise', () => setDigging(false), { title: 'X switches' });
  const dig = button('Dig', () => setDigging(true), { title: 'X switches' });
  const isDigging = () => dig.ariaPressed === 'true';
  function setDigging(digs: boolean) {
    [raise.ariaPressed, dig.ariaPressed] = [String(!digs), String(digs)];
  }
  setDigging(false);

  function begin(aim: Aim): Stroke {
    const invalid = [width, height].find(({ validity }) => !validity.valid);
    if (invalid) throw new Error(invalid.validationMessage);
    return strokeInTurn(workspace, aim, {
      radius: numberIn(width) / 2,
      lift: (isDigging() ? -1 : 1) * numberIn(height),
    });
  }

  const { signal, redraw } = takeStrokes(workspace, {
    prompt: 'Drag over the bed.',
    controls: [
      make('div', { className: 'brush', role: 'group', ariaLabel: 'What a stroke does' }, raise, dig),
      make('label', { className: 'brush' }, 'Width (m)', width),
      make('label', { className: 'brush' }, 'Height (m)', height),
    ],
    radiusAt: () => (width.validity.valid ? numberIn(width) / 2 : 0),
    begin,
  });

  function onKey({ key, target, ctrlKey, metaKey }: KeyboardEvent) {
    if (!key || needsKey(target, key)) return;
    const factor = WIDTH_KEYS[key];
    if (factor) fillIn(width, rounded(factor * (numberIn(width) || widthInView(ocean)), WIDTH_M, 2));
    else if (key.toUpperCase() === 'X' && !ctrlKey && !metaKey) setDigging(!isDigging());
  }
  addEventListener('keydown', onKey, { signal });
  width.addEventListener('input', redraw);
}
