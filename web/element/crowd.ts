// Bounds the GPU memory of a long page: past a few oceans, those that were left behind first are given up.

const MAX_AWAKE = 6;

/** Gives up its ocean if it can do without, and then leaves the crowd. */
export type Sleeper = () => void;

/** The least recently near comes first. */
const awake = new Set<Sleeper>();

/** One that `isNew` is spared, since it has yet to show its first frame. */
export function joinCrowd(sleeper: Sleeper, isNew = false): void {
  awake.delete(sleeper);
  awake.add(sleeper);
  for (const other of awake) if (awake.size > MAX_AWAKE && !(isNew && other === sleeper)) other();
}

export function leaveCrowd(sleeper: Sleeper): void {
  awake.delete(sleeper);
}
