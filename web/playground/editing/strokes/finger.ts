// Tools > Touch the water: a finger that is dragged through it leaves a train of hollows.
import type { Ocean, Vector } from '../../../index.ts';
import { dropHeight, dropRadius } from '../../../ocean/tap.ts';
import { notice } from '../../../pages/notice.ts';
import type { Workspace } from '../../workspace.ts';
import { between } from '../handles/marks.ts';
import { groundDistance } from '../water/course.ts';
import { type Aim, surfaceAt } from './aim.ts';
import { type Stroke, takeStrokes } from './strokes.ts';

/** A finger that is faster than this allows leaves its hollows further apart. */
const MAX_HOLLOWS_A_STEP = 4;
/** Hollows that are a radius apart add up to a groove √π times as deep as each. */
const OVERLAP = Math.sqrt(Math.PI);

/** A finger is narrower than a tap's drop, since its groove is easier to see. */
const fingerRadius = (ocean: Ocean, place: Vector) => dropRadius(ocean.getCamera(), place) / 2;

function fingerStroke(ocean: Ocean, start: Aim): Stroke {
  const radius = fingerRadius(ocean, start.place);
  const life = new AbortController();
  let [last, finger]: (Vector | undefined)[] = [];
  let room = MAX_HOLLOWS_A_STEP;

  function press(places: Vector[]) {
    for (const { place, depth } of surfaceAt(ocean, places)) {
      const height = -dropHeight(radius, depth) / OVERLAP;
      if (depth > 0)
        ocean.disturb({ type: 'drop', position: [place[0], place[2]], radius, height }).catch(notice.error);
    }
    room -= places.length;
    last = places.at(-1);
  }

  function catchUp() {
    const [from, to] = [last, finger];
    if (!to || room === 0) return;
    if (!from) return press([to]);
    const radii = groundDistance(from, to) / radius;
    const count = Math.min(Math.floor(radii), room);
    const share = count < Math.floor(radii) ? 1 / count : 1 / radii;
    if (count > 0) press(Array.from({ length: count }, (_, index) => between(from, to, (index + 1) * share)));
  }

  function onAdvance() {
    room = MAX_HOLLOWS_A_STEP;
    catchUp();
  }

  ocean.addEventListener('advance', onAdvance, { signal: life.signal });
  ocean.play();
  return {
    move(aim) {
      finger = aim?.place;
      if (aim) catchUp();
      else last = undefined;
    },
    end(isCancelled) {
      life.abort();
      if (!isCancelled) onAdvance();
    },
  };
}

export function touchWater(workspace: Workspace): void {
  const { ocean } = workspace;
  const { water } = ocean.resolved;
  if (water.length === 0) throw new Error('This scene has no water to touch. Add an ocean first.');
  if (!water.some(({ live }) => live.enabled))
    throw new Error('This water does not answer to a touch. Select it, and switch on Live.');
  takeStrokes(workspace, {
    prompt: 'Drag through the water.',
    controls: [],
    radiusAt: (place) => fingerRadius(ocean, place),
    begin: (aim) => fingerStroke(ocean, aim),
  });
}
