// New land may rise over the camera, which then sees only rock.
import type { Camera, Ocean, Vector } from '../../index.ts';
import { bearing } from '../../ocean/orbit.ts';
import { surveyed } from '../../ocean/survey.ts';
import { add } from '../../ocean/vectors.ts';
import { Undo } from '../history/undo.ts';
import type { Workspace } from '../workspace.ts';
import { canvas } from './overlay.ts';
import { hasCameraKeys, shortCamera } from './view.ts';

const MIN_HEIGHT_M = 3;
const BY_HAND_WITHIN_MS = 5000;
/** Where the line of sight is tried, as shares of the way from the target to the eye. */
const SIGHT = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
/** Farther off than this share of a planet's radius, the ground is not flat enough to look along. */
const FLAT_REACH = 0.05;

function isBuried({ engine }: Ocean, camera: Camera): boolean {
  const { position, target } = camera;
  const isAfar = bearing(camera).distance > FLAT_REACH * (engine.planetRadius() ?? Infinity);
  return !isAfar && position[1] < engine.clearanceUnder(Float64Array.of(...position, ...target));
}

/** The same view from high enough to see its target, and at least `height` over the land. */
export function overLand({ engine }: Ocean, camera: Camera, height = MIN_HEIGHT_M): Camera {
  const ground = ([x, , z]: Vector) => engine.clearance(x, z);
  const target = camera.target.with(1, Math.max(camera.target[1], ground(camera.target))) as Vector;
  const back = add(camera.position, target, -1);
  const needed = SIGHT.map((share) => target[1] + height + (ground(add(target, back, share)) - target[1]) / share);
  return { ...camera, target, position: camera.position.with(1, Math.max(camera.position[1], ...needed)) as Vector };
}

export function keepCameraOutOfLand(workspace: Workspace): void {
  const { ocean } = workspace;
  let asked = 0;
  let inputMs = -Infinity;
  const noteInput = ({ isTrusted, timeStamp }: Event) => {
    if (isTrusted) inputMs = timeStamp;
  };
  for (const type of ['pointermove', 'pointerup', 'keydown', 'input']) addEventListener(type, noteInput, true);

  /** As high over the land as it was over the sea. */
  function lifted(camera: Camera): Camera {
    const level = ocean.resolved.seaLevel;
    return shortCamera(
      overLand(ocean, camera, Math.max(MIN_HEIGHT_M, Math.min(camera.position[1] - level, bearing(camera).distance))),
    );
  }

  /** After an edit the scene's own camera is lifted too, or a reload and a saved file would start in the rock. */
  async function check(isEdit: boolean): Promise<void> {
    const turn = ++asked;
    if (!workspace.scene.terrain || hasCameraKeys(workspace)) return;
    await surveyed(() => ocean.engine);
    await ocean.idle();
    if (turn !== asked) return;
    const view = ocean.getCamera();
    const own = ocean.resolved.at('/camera') as Camera;
    const [isViewBuried, isOwnBuried] = [isBuried(ocean, view), isEdit && isBuried(ocean, own)];
    const wanted = isViewBuried ? lifted(view) : view;
    if (isOwnBuried) {
      const { position, target } = lifted(own);
      await Undo.of(ocean).amend('/camera', { ...workspace.scene.camera, position, target });
    }
    // Setting the scene's camera has moved the view there.
    if (isViewBuried || isOwnBuried) ocean.moveCamera(wanted);
  }

  // A script's edit changes nothing else in the scene.
  const isByHand = () => performance.now() - inputMs < BY_HAND_WITHIN_MS;
  // The device has gone, which the ocean reports.
  const look = (isEdit: boolean) => check(isEdit).catch(() => {});
  ocean.addEventListener('change', ({ detail: { path, restored } }) => {
    if (/^(\/terrain(\/|$)|$)/.test(path)) look(path !== '' && !restored && isByHand());
  });
  canvas.addEventListener('keydown', ({ key }) => key === '0' && look(false));
  look(false);
}
