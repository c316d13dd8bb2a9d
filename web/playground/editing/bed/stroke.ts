// One stroke of the brush, from the press to letting go or giving up: one step of undo.
import type { GroundPoint } from '../../../index.ts';
import { notice } from '../../../pages/notice.ts';
import type { Workspace } from '../../workspace.ts';
import { LiveEdits } from '../handles/live-edits.ts';
import type { Stroke } from '../strokes/strokes.ts';
import { bedOf } from './bed.ts';
import { covering, meets, stroked } from './lattice.ts';

/** A narrower brush would fall between the samples. */
const MIN_CELLS = 1.5;
/** The path gets a point each time that it has gone this share of the radius. */
const SPACING = 0.25;
/** A larger lattice takes too long to send in every frame, and changes when the stroke ends. */
const MAX_LIVE_HEIGHTS = 100_000;
const TOO_FAR = 'The bed cannot grow that far at its present detail, so the stroke stops at its edge.';

export interface Brush {
  radius: number;
  /** Below 0 it digs. */
  lift: number;
}

/** It is worked out from the scene as it is, so the last stroke must have landed. */
export function bedStroke(workspace: Workspace, start: GroundPoint, brush: Brush): Stroke {
  const { ocean, scene } = workspace;
  const [live, life] = [new LiveEdits(workspace), new AbortController()];
  const bed = bedOf(workspace, start, brush.radius);
  const radius = Math.max(brush.radius, MIN_CELLS * bed.lattice.cell);
  const path: GroundPoint[] = [];
  let { lattice } = bed;
  let isCutShort = false;
  const edits = () => ({ '/terrain': bed.terrainWith(stroked(lattice, path, radius, brush.lift)) });

  const closed = new Promise((resolve) => life.signal.addEventListener('abort', resolve));
  void workspace.asOneStep(() => closed);
  // An undo or another scene has taken away the land that this started from.
  const onChange = ({ detail }: CustomEvent<{ path: string; restored?: true }>) =>
    (detail.restored || detail.path === '') && life.abort();
  ocean.addEventListener('change', onChange, { signal: life.signal });

  return {
    move(aim) {
      if (!aim || life.signal.aborted) return;
      const [point, last]: [GroundPoint, GroundPoint | undefined] = [[aim.place[0], aim.place[2]], path.at(-1)];
      if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < SPACING * radius) return;
      const grown = covering(lattice, point, radius, bed.outside);
      const fits = grown !== undefined || (bed.hasOpenEdge && meets(lattice, point, radius));
      isCutShort ||= !fits;
      if (!fits) return;
      lattice = grown ?? lattice;
      path.push(point);
      if (lattice.heights.length <= MAX_LIVE_HEIGHTS) live.write(edits());
    },
    async end(isCancelled) {
      if (life.signal.aborted) return;
      const isKept = !isCancelled && path.length > 0;
      await live.flush(isKept ? edits() : { '/terrain': scene.terrain }).finally(() => life.abort());
      const widened =
        radius > brush.radius &&
        `This land's cells are coarse, so the brush was ${Number((2 * radius).toPrecision(2))} m wide.`;
      const notes = [isKept && bed.note, isKept && widened, !isCancelled && isCutShort && TOO_FAR].filter(Boolean);
      // A refusal has its own message, which must stay.
      const isRefused = isKept && workspace.scene.terrain === scene.terrain;
      if (notes.length > 0 && !isRefused) notice.info(notes.join(' '));
    },
  };
}
