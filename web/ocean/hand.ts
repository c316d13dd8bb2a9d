// A drag that starts on an object carries it, and any other orbits.
//
// What lies under the pointer is known only some frames later. Until then the drag's moves wait.
import { Projection } from './projection.ts';
import type { Camera, Controls, Picked, Vector } from './types.ts';
import { add } from './vectors.ts';

/** One press of a pointer. */
export interface Reach {
  /** `otherwise` is what the move does if nothing is held. */
  move(event: PointerEvent, otherwise: () => void): void;
  end(): void;
}

/** Gives undefined when it is clear at once that there is nothing to hold. */
export type Hand = (event: PointerEvent) => Reach | undefined;

/** What a hand needs of an ocean. */
interface Grabbable {
  readonly paused: boolean;
  readonly following: string | null;
  readonly controls: Controls;
  getCamera(): Camera;
  pick(x: number, y: number): Promise<Picked | null>;
  grab(id: string, point: Vector): Promise<void>;
  drag(point: Vector): Promise<void>;
  release(): Promise<void>;
}

/** The point under `pixel` that is as far along the camera's axis as `beside`. */
function under(camera: Camera, canvas: HTMLElement, pixel: PointerEvent, beside: Vector): Vector {
  const box = canvas.getBoundingClientRect();
  const view = new Projection(camera, box);
  return add(view.eye, view.ray(pixel.clientX - box.x, pixel.clientY - box.y), view.project(beside).depth);
}

export function handOn(ocean: Grabbable, canvas: HTMLCanvasElement, movable: () => Set<string>): Hand {
  // These fail only when the ocean or the object has gone, and then the drag is over.
  const ignore = () => null;

  return (press) => {
    if (ocean.paused || movable().size === 0) return undefined;
    /** Undefined until it is known. */
    let found: Picked | null | undefined;
    let isHeld = false;
    const waiting: (() => void)[] = [];
    const whenKnown = (act: () => void) => (found === undefined ? waiting.push(act) : act());

    function hold({ id, position }: Picked) {
      if (!isHeld) ocean.grab(id as string, position).catch(ignore);
      isHeld = true;
      canvas.style.cursor = 'grabbing';
    }

    ocean
      .pick(press.offsetX, press.offsetY)
      .catch(ignore)
      .then((picked) => {
        // The camera would chase what it follows out from under the pointer.
        const canHold =
          picked?.kind === 'object' && picked.id !== ocean.following && movable().has(picked.id as string);
        found = canHold ? picked : null;
        // A finger may yet turn out to be scrolling the page.
        if (found && press.pointerType !== 'touch') hold(found);
        for (const act of waiting) act();
      })
      .catch(ignore);

    return {
      move: (event, otherwise) =>
        whenKnown(() => {
          if (!found) return otherwise();
          hold(found);
          ocean.drag(under(ocean.getCamera(), canvas, event, found.position)).catch(ignore);
        }),
      end: () =>
        whenKnown(() => {
          if (!isHeld) return;
          ocean.release().catch(ignore);
          if (ocean.controls) canvas.style.cursor = 'grab';
        }),
    };
  };
}
