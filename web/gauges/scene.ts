// What a scene says that bears on gauges.
import type { Scene } from '../generated/scene.d.ts';
import type { Gauge } from './recorder.ts';

export function gaugesIn(scene: Scene): Gauge[] {
  return (scene.gauges ?? []).map(({ id, position }, index) => ({
    id: id || `Gauge ${index + 1}`,
    position: position ?? [0, 0],
  }));
}

export function hasKeyedSea(scene: Scene): boolean {
  return (scene.keyframes?.numbers ?? []).some(({ target = '' }) =>
    /^\/(water|terrain|zones|gravity|seed)/.test(target),
  );
}
